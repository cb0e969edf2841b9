#include "algorithms/spectral/tridiagonal.h"

#include <algorithm>
#include <cmath>
#include <utility>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/spectral/tridiagonal.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace snapgraph::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// On the first `rows` rows, A -= v w' + w v', and then y += A x.
void UpdateAndMultiply(SymmetricMatrix& matrix, size_t rows, const double* v, const double* w,
                       const double* x, double* y) {
  const hn::CappedTag<double, SymmetricMatrix::kPadding> tag;
  const size_t lanes = hn::Lanes(tag);
  for (size_t step = 0; step < rows; ++step) {
    // Passes go up and down in turn, so that each begins with the rows that are still in the cache.
    const size_t i = rows % 2 == 0 ? step : rows - 1 - step;
    double* const row = matrix.row(i);
    const auto v_i = hn::Set(tag, v[i]);
    const auto w_i = hn::Set(tag, w[i]);
    const auto x_i = hn::Set(tag, x[i]);
    auto dot = hn::Zero(tag);
    for (size_t j = 0; j < i; j += lanes) {
      auto entries = hn::NegMulAdd(v_i, hn::LoadU(tag, w + j), hn::LoadU(tag, row + j));
      entries = hn::NegMulAdd(w_i, hn::LoadU(tag, v + j), entries);
      if (j + lanes > i) entries = hn::IfThenElseZero(hn::FirstN(tag, i - j), entries);
      hn::StoreU(entries, tag, row + j);
      dot = hn::MulAdd(entries, hn::LoadU(tag, x + j), dot);
      hn::StoreU(hn::MulAdd(entries, x_i, hn::LoadU(tag, y + j)), tag, y + j);
    }
    matrix.diagonal[i] -= 2 * v[i] * w[i];
    y[i] += hn::GetLane(hn::SumOfLanes(tag, dot)) + matrix.diagonal[i] * x[i];
  }
}

}  // namespace snapgraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snapgraph {

HWY_EXPORT(UpdateAndMultiply);

SymmetricMatrix::SymmetricMatrix(size_t size) : diagonal(size), below_(Offset(size)) {}

// Rows are reduced from the last up. Each reflection's update is put off, to share a pass with the
// next one's product.
absl::StatusOr<Tridiagonal> Tridiagonalize(SymmetricMatrix matrix, const WorkContext& context) {
  constexpr double kNegligible = 1e-40;  // A squared norm; going lower would meet denormals.
  const size_t size = matrix.size();
  std::vector<double> off_diagonal(size - 1);
  std::vector<double> v(size + SymmetricMatrix::kPadding);
  std::vector<double> w = v;
  std::vector<double> x = v;
  std::vector<double> y = v;
  for (size_t last = size - 1; last > 0; --last) {
    if (last % 64 == 0)
      SG_RETURN_IF_ERROR(
          context.Reach(1 - std::pow(static_cast<double>(last) / static_cast<double>(size), 3)));
    const double* const row = matrix.row(last);
    double squares = 0;
    for (size_t j = 0; j < last; ++j) {
      x[j] = row[j] - v[last] * w[j] - w[last] * v[j];
      squares += x[j] * x[j];
    }
    matrix.diagonal[last] -= 2 * v[last] * w[last];
    const double norm = std::copysign(std::sqrt(squares), x[last - 1]);
    const double tau = squares > kNegligible ? 1 / (squares + norm * x[last - 1]) : 0;
    off_diagonal[last - 1] = -norm;
    x[last - 1] += norm;

    std::fill_n(y.begin(), last, 0);
    HWY_DYNAMIC_DISPATCH(UpdateAndMultiply)(matrix, last, v.data(), w.data(), x.data(), y.data());
    double overlap = 0;
    for (size_t j = 0; j < last; ++j) overlap += x[j] * y[j];
    for (size_t j = 0; j < last; ++j) w[j] = tau * (y[j] - tau / 2 * overlap * x[j]);
    std::swap(v, x);
  }
  matrix.diagonal[0] -= 2 * v[0] * w[0];
  return Tridiagonal{std::move(matrix.diagonal), std::move(off_diagonal)};
}

}  // namespace snapgraph
#endif  // HWY_ONCE
