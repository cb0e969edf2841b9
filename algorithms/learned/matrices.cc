#include "algorithms/learned/matrices.h"

#include <algorithm>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/learned/matrices.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace snapgraph::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Eigen::Index;

// Adds to kParts vectors of each row of `sum` from `column` on, six rows at a time in registers.
template <Index kParts, class Tag>
HWY_INLINE void AddPanel(Tag tag, DenseOut& sum, const float* a, Index row_step, Index inner_step,
                         const float* b, Index b_step, Index inner, Index column) {
  constexpr Index kRows = 6;
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  for (Index first = 0; first < sum.rows(); first += kRows) {
    hn::Vec<Tag> sums[kRows][kParts];
    const float* lefts[kRows];
#pragma GCC unroll 6
    for (Index r = 0; r < kRows; ++r) {
      lefts[r] = a + std::min(first + r, sum.rows() - 1) * row_step;
      for (auto& part : sums[r]) part = hn::Zero(tag);
    }
    for (Index k = 0; k < inner; ++k) {
      hn::Vec<Tag> rights[kParts];
      for (Index p = 0; p < kParts; ++p)
        rights[p] = hn::LoadU(tag, b + k * b_step + column + p * lanes);
#pragma GCC unroll 6
      for (Index r = 0; r < kRows; ++r) {
        const auto left = hn::Set(tag, lefts[r][k * inner_step]);
        for (Index p = 0; p < kParts; ++p) sums[r][p] = hn::MulAdd(left, rights[p], sums[r][p]);
      }
    }
#pragma GCC unroll 6
    for (Index r = 0; r < kRows; ++r) {
      for (Index p = 0; p < kParts && first + r < sum.rows(); ++p) {
        float* const out = sum.data() + (first + r) * sum.outerStride() + column + p * lanes;
        hn::StoreU(hn::LoadU(tag, out) + sums[r][p], tag, out);
      }
    }
  }
}

void DenseKernel(DenseOut& sum, const float* a, Index row_step, Index inner_step,
                 const DenseIn& b) {
  constexpr Index kInner = 128;  // So that a panel of `b` stays in the cache.
  const hn::CappedTag<float, 16> tag;
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  for (Index k = 0; k < b.rows(); k += kInner) {
    const float* const left = a + k * inner_step;
    const float* const right = b.data() + k * b.outerStride();
    const Index inner = std::min(kInner, b.rows() - k);
    Index column = 0;
    for (; column + 2 * lanes <= b.cols(); column += 2 * lanes)
      AddPanel<2>(tag, sum, left, row_step, inner_step, right, b.outerStride(), inner, column);
    for (; column + lanes <= b.cols(); column += lanes)
      AddPanel<1>(tag, sum, left, row_step, inner_step, right, b.outerStride(), inner, column);
    for (; column < b.cols(); ++column)
      AddPanel<1>(hn::CappedTag<float, 1>(), sum, left, row_step, inner_step, right,
                  b.outerStride(), inner, column);
  }
}

template <Index kParts, class Tag>
HWY_INLINE void AddSparsePanel(Tag tag, DenseOut& sum, const Sparse& a, const DenseIn& b,
                               Index first, Index column) {
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  const int64_t* const starts = a.outerIndexPtr() + first;
  const int64_t* const indices = a.innerIndexPtr();
  const float* const values = a.valuePtr();
  const float* const right = b.data() + column;
  const Index step = b.outerStride();
  for (Index row = 0; row < sum.rows(); ++row) {
    float* const out = sum.data() + row * sum.outerStride() + column;
    hn::Vec<Tag> sums[kParts];
    for (Index p = 0; p < kParts; ++p) sums[p] = hn::LoadU(tag, out + p * lanes);
    for (int64_t k = starts[row]; k < starts[row + 1]; ++k) {
      const auto value = hn::Set(tag, values[k]);
      for (Index p = 0; p < kParts; ++p)
        sums[p] = hn::MulAdd(value, hn::LoadU(tag, right + indices[k] * step + p * lanes), sums[p]);
    }
    for (Index p = 0; p < kParts; ++p) hn::StoreU(sums[p], tag, out + p * lanes);
  }
}

void SparseKernel(DenseOut& sum, const Sparse& a, const DenseIn& b, Index first) {
  const hn::CappedTag<float, 8> tag;
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  Index column = 0;
  for (; column + 4 * lanes <= b.cols(); column += 4 * lanes)
    AddSparsePanel<4>(tag, sum, a, b, first, column);
  for (; column + 2 * lanes <= b.cols(); column += 2 * lanes)
    AddSparsePanel<2>(tag, sum, a, b, first, column);
  for (; column < b.cols(); ++column)
    AddSparsePanel<1>(hn::CappedTag<float, 1>(), sum, a, b, first, column);
}

}  // namespace snapgraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snapgraph {

HWY_EXPORT(DenseKernel);
HWY_EXPORT(SparseKernel);

void AddProduct(DenseOut sum, const DenseIn& a, const DenseIn& b, Left left) {
  const bool plain = left == Left::kPlain;
  HWY_DYNAMIC_DISPATCH(DenseKernel)(sum, a.data(), plain ? a.outerStride() : 1,
                                    plain ? 1 : a.outerStride(), b);
}

absl::Status AddProduct(DenseOut sum, const DenseIn& a, const DenseIn& b, Left left,
                        const WorkContext& context) {
  constexpr Eigen::Index kRows = 48;
  return context.pool.ParallelFor((sum.rows() + kRows - 1) / kRows, [&](size_t part) {
    const Eigen::Index first = static_cast<Eigen::Index>(part) * kRows;
    const Eigen::Index count = std::min(kRows, sum.rows() - first);
    if (left == Left::kPlain) {
      AddProduct(sum.middleRows(first, count), a.middleRows(first, count), b, left);
    } else {
      AddProduct(sum.middleRows(first, count), a.middleCols(first, count), b, left);
    }
    return context.cancellation.Check();
  });
}

void AddProduct(DenseOut sum, const Sparse& a, const DenseIn& b, Eigen::Index first) {
  HWY_DYNAMIC_DISPATCH(SparseKernel)(sum, a, b, first);
}

}  // namespace snapgraph
#endif
