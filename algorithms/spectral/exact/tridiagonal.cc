#include "algorithms/spectral/exact/tridiagonal.h"

#include <algorithm>
#include <cmath>
#include <utility>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/spectral/exact/tridiagonal.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace snapgraph::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// UpdateAndMultiply() for kRows rows from a multiple of that, which share their loads.
template <size_t kRows>
HWY_INLINE void UpdateRows(SymmetricMatrix& matrix, size_t first, const double* v, const double* w,
                           const double* x, double* y) {
  const hn::CappedTag<double, SymmetricMatrix::kPadding> tag;
  const size_t lanes = hn::Lanes(tag);
  struct Line {
    double* entries;
    hn::Vec<decltype(tag)> v, w, x, dot;
  };
  Line lines[kRows];
  for (size_t r = 0; r < kRows; ++r) {
    const size_t i = first + r;
    lines[r] = {matrix.row(i), hn::Set(tag, v[i]), hn::Set(tag, w[i]), hn::Set(tag, x[i]),
                hn::Zero(tag)};
  }
  for (size_t j = 0; j < first + kRows - 1; j += lanes) {
    const auto v_j = hn::LoadU(tag, v + j);
    const auto w_j = hn::LoadU(tag, w + j);
    const auto x_j = hn::LoadU(tag, x + j);
    auto y_j = hn::LoadU(tag, y + j);
    for (size_t r = 0; r < kRows; ++r) {
      Line& line = lines[r];
      auto entries = hn::NegMulAdd(line.v, w_j, hn::LoadU(tag, line.entries + j));
      entries = hn::NegMulAdd(line.w, v_j, entries);
      if (j + lanes > first) entries = hn::IfThenElseZero(hn::FirstN(tag, first + r - j), entries);
      hn::StoreU(entries, tag, line.entries + j);
      line.dot = hn::MulAdd(entries, x_j, line.dot);
      y_j = hn::MulAdd(entries, line.x, y_j);
    }
    hn::StoreU(y_j, tag, y + j);
  }
  for (size_t r = 0; r < kRows; ++r) {
    const size_t i = first + r;
    matrix.diagonal[i] -= 2 * v[i] * w[i];
    y[i] += hn::GetLane(hn::SumOfLanes(tag, lines[r].dot)) + matrix.diagonal[i] * x[i];
  }
}

// On the first `rows` rows, A -= v w' + w v', and then y += A x.
void UpdateAndMultiply(SymmetricMatrix& matrix, size_t rows, const double* v, const double* w,
                       const double* x, double* y) {
  // Passes go up and down in turn, so that each begins with the rows that are still in the cache.
  if (rows % 2 == 0) {
    for (size_t i = 0; i < rows; i += 2) UpdateRows<2>(matrix, i, v, w, x, y);
  } else {
    UpdateRows<1>(matrix, rows - 1, v, w, x, y);
    for (size_t i = rows - 1; i > 0; i -= 2) UpdateRows<2>(matrix, i - 2, v, w, x, y);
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
