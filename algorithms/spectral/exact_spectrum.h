#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_SPECTRUM_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_SPECTRUM_H_

#include <cstddef>
#include <vector>

#include "base/cancellation.h"
#include "base/status.h"
#include "graph/components.h"
#include "graph/csr_graph.h"

namespace snapgraph {

// A component of this size takes minutes and about 1.2 GB.
inline constexpr size_t kMaxExactComponent = 12000;

// The eigenvalues of an undirected graph's normalized Laplacian, less the one zero that each
// component has, in no set order. Each component is solved densely, in cubic time; one larger than
// kMaxExactComponent gives RESOURCE_EXHAUSTED.
absl::StatusOr<std::vector<double>> NonzeroSpectrum(const CsrGraph& graph,
                                                    const Components& components,
                                                    const Cancellation& cancellation);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_SPECTRUM_H_
