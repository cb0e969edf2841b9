#include "algorithms/spectral/exact/tridiagonal_eigenvalues.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace snapgraph {
namespace {

// One step on a block that does not fall apart, shifted towards its first eigenvalue. `squares` are
// those of its off-diagonal entries, and one more that becomes 0.
void SweepBlock(std::span<double> diagonal, double* squares) {
  const double half_gap = (diagonal[1] - diagonal[0]) / 2;
  const double shift =
      diagonal[0] -
      squares[0] /
          (half_gap + std::copysign(std::sqrt(half_gap * half_gap + squares[0]), half_gap));
  double cosine = 1;  // Squared, like the sine and the pivot.
  double sine = 0;
  double gamma = diagonal.back() - shift;
  double pivot = gamma * gamma;
  for (size_t i = diagonal.size() - 1; i-- > 0;) {
    const double square = squares[i];
    const double length = pivot + square;
    const double inverse = 1 / length;
    // The next pivot is found from this, and not from gamma, so it waits for only one division.
    const double scaled_gamma = pivot * (diagonal[i] - shift) - square * gamma;
    const double next_pivot =
        pivot > 1e-200 ? scaled_gamma * scaled_gamma / (length * pivot) : cosine * square;
    squares[i + 1] = sine * length;
    cosine = pivot * inverse;
    sine = square * inverse;
    const double before = std::exchange(gamma, scaled_gamma * inverse);
    diagonal[i + 1] = before + (diagonal[i] - gamma);
    pivot = next_pivot;
  }
  squares[0] = sine * pivot;
  diagonal[0] = shift + gamma;
}

}  // namespace

absl::StatusOr<std::vector<double>> TridiagonalEigenvalues(Tridiagonal matrix) {
  // An entry below the rounding of the diagonal could not move the shift, and would never shrink.
  constexpr double kNegligibleSquare = 4e-31;
  std::vector<double>& values = matrix.diagonal;
  std::vector<double>& squares = matrix.off_diagonal;
  for (double& entry : squares) entry *= entry;
  squares.push_back(0);
  size_t sweeps = 0;
  for (size_t first = 0; first < values.size();) {
    size_t last = first;
    while (squares[last] > kNegligibleSquare) ++last;
    if (last == first) {
      ++first;
    } else if (++sweeps > 30 * values.size()) {
      return absl::InternalError("the eigenvalues did not converge; use the slaq method");
    } else {
      SweepBlock(std::span(values).subspan(first, last - first + 1), &squares[first]);
    }
  }
  std::ranges::sort(values);
  return std::move(values);
}

}  // namespace snapgraph
