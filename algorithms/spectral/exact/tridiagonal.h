#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_TRIDIAGONAL_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_TRIDIAGONAL_H_

#include <cstddef>
#include <vector>

#include "base/status.h"
#include "base/work_context.h"

namespace snapgraph {

// A dense symmetric matrix, at first of zeroes. Only the lower triangle is kept.
class SymmetricMatrix {
 public:
  // Rows are padded to whole vectors of this many.
  static constexpr size_t kPadding = 8;

  explicit SymmetricMatrix(size_t size);

  size_t size() const { return diagonal.size(); }

  // The entries of row `i` that lie left of the diagonal.
  double* row(size_t i) { return below_.data() + Offset(i); }

  std::vector<double> diagonal;

 private:
  static size_t Offset(size_t i) {
    return (i / kPadding + 1) * (i / kPadding * kPadding / 2 + i % kPadding) * kPadding;
  }

  std::vector<double> below_;
};

struct Tridiagonal {
  std::vector<double> diagonal;
  std::vector<double> off_diagonal;  // One shorter.
};

// Householder's reduction, which keeps the eigenvalues and is the cubic part of finding them. The
// matrix has a row, and entries of size about 1 at most. Unlike LAPACK's and Eigen's it can be
// stopped, and it takes one pass over the matrix a step.
absl::StatusOr<Tridiagonal> Tridiagonalize(SymmetricMatrix matrix, const WorkContext& context);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_TRIDIAGONAL_H_
