#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_INTERPOLATED_SPECTRUM_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_INTERPOLATED_SPECTRUM_H_

#include <cstddef>
#include <vector>

#include "algorithms/spectral/graph_matrix.h"
#include "base/status.h"
#include "base/work_context.h"
#include "graph/components.h"

namespace snapgraph {

// Components up to this size, or ten times `ends`, are solved densely. In larger ones Spectra may
// find fewer copies of a repeated eigenvalue than there are.
inline constexpr size_t kDenseEnds = 2500;

// NetLSD's stand-in for a large graph's spectrum, ascending: the true `ends` lowest and highest
// eigenvalues, with a straight line between. `known` are those outside the listed components, and a
// Laplacian's zeroes.
absl::StatusOr<std::vector<double>> InterpolatedSpectrum(const CsrGraph& graph, Matrix matrix,
                                                         const Components& components,
                                                         std::vector<double> known, size_t ends,
                                                         const WorkContext& context);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_INTERPOLATED_SPECTRUM_H_
