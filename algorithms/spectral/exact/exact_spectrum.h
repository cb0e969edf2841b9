#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_EXACT_SPECTRUM_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_EXACT_SPECTRUM_H_

#include <cstddef>
#include <span>
#include <vector>

#include "algorithms/spectral/graph_matrix.h"
#include "base/status.h"
#include "base/work_context.h"
#include "graph/components.h"

namespace snapgraph {

// A component of this size takes minutes and about 600 MB.
inline constexpr size_t kMaxExactComponent = 12000;

// The eigenvalues of the `chosen` components, less a Laplacian's zero in each, in no set order.
// Each is solved densely, in cubic time; one larger than kMaxExactComponent gives
// RESOURCE_EXHAUSTED.
absl::StatusOr<std::vector<double>> ExactSpectrum(const CsrGraph& graph, Matrix matrix,
                                                  const Components& components,
                                                  std::span<const size_t> chosen,
                                                  const WorkContext& context);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_EXACT_SPECTRUM_H_
