#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_TRIDIAGONAL_EIGENVALUES_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_TRIDIAGONAL_EIGENVALUES_H_

#include <vector>

#include "algorithms/spectral/exact/tridiagonal.h"

namespace snapgraph {

// Ascending, each to within the rounding of 1, which is about the size of the largest. This is the
// QL algorithm without square roots (Pal, Walker and Kahan), which Eigen lacks.
absl::StatusOr<std::vector<double>> TridiagonalEigenvalues(Tridiagonal matrix);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_TRIDIAGONAL_EIGENVALUES_H_
