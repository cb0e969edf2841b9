#include "algorithms/learned/layers.h"

#include <cmath>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/learned/layers.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// This must follow the two above.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace snapgraph::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// The last few entries go one by one.
template <class Step>
HWY_INLINE void ForEachVector(size_t count, const Step& step) {
  const hn::ScalableTag<float> tag;
  size_t i = 0;
  for (; i + hn::Lanes(tag) <= count; i += hn::Lanes(tag)) step(tag, i);
  for (; i < count; ++i) step(hn::CappedTag<float, 1>(), i);
}

void SeluKernel(float* values, size_t count) {
  ForEachVector(count, [&](auto tag, size_t i) HWY_ATTR {
    const auto x = hn::LoadU(tag, values + i);
    const auto depth = hn::Set(tag, static_cast<float>(kSeluDepth));
    const auto below =
        hn::MulSub(depth, hn::Exp(tag, hn::Clamp(x, hn::Set(tag, -30), hn::Zero(tag))), depth);
    hn::StoreU(
        hn::IfThenElse(x <= hn::Zero(tag), below, x * hn::Set(tag, static_cast<float>(kSeluScale))),
        tag, values + i);
  });
}

void SeluSlopeKernel(const float* outputs, float* gradient, size_t count) {
  ForEachVector(count, [&](auto tag, size_t i) HWY_ATTR {
    const auto y = hn::LoadU(tag, outputs + i);
    const auto slope =
        hn::IfThenElse(y > hn::Zero(tag), hn::Set(tag, static_cast<float>(kSeluScale)),
                       y + hn::Set(tag, static_cast<float>(kSeluDepth)));
    hn::StoreU(hn::LoadU(tag, gradient + i) * slope, tag, gradient + i);
  });
}

void AdamKernel(float* value, const float* gradient, float* means, float* squares, size_t count,
                float rate) {
  ForEachVector(count, [&](auto tag, size_t i) HWY_ATTR {
    const auto slope = hn::LoadU(tag, gradient + i);
    auto mean = hn::LoadU(tag, means + i);
    auto square = hn::LoadU(tag, squares + i);
    mean = hn::MulAdd(slope - mean, hn::Set(tag, 0.1F), mean);
    square = hn::MulAdd(hn::MulSub(slope, slope, square), hn::Set(tag, 0.001F), square);
    const auto move = hn::Set(tag, rate) * mean / (hn::Sqrt(square) + hn::Set(tag, 1e-7F));
    hn::StoreU(mean, tag, means + i);
    hn::StoreU(square, tag, squares + i);
    hn::StoreU(hn::LoadU(tag, value + i) - move, tag, value + i);
  });
}

}  // namespace snapgraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snapgraph {

HWY_EXPORT(SeluKernel);
HWY_EXPORT(SeluSlopeKernel);
HWY_EXPORT(AdamKernel);

Parameter::Parameter(Eigen::Index rows, Eigen::Index columns, double deviation, Random& random)
    : value(rows, columns), gradient(Dense::Zero(rows, columns)), mean(gradient), square(gradient) {
  for (float& entry : std::span(value.data(), value.size()))
    entry = static_cast<float>(deviation * std::numbers::sqrt3 * random.Between(-1, 1));
}

void Parameter::Descend(double rate) {
  ++steps;
  const double unbiased = rate * std::sqrt(1 - std::pow(0.999, steps)) / (1 - std::pow(0.9, steps));
  HWY_DYNAMIC_DISPATCH(AdamKernel)(value.data(), gradient.data(), mean.data(), square.data(),
                                   value.size(), static_cast<float>(unbiased));
}

void ApplySelu(Dense& values) { HWY_DYNAMIC_DISPATCH(SeluKernel)(values.data(), values.size()); }

void BackThroughSelu(const Dense& outputs, Dense& gradient) {
  HWY_DYNAMIC_DISPATCH(SeluSlopeKernel)(outputs.data(), gradient.data(), gradient.size());
}

void ApplySoftmax(DenseOut logits) {
  for (auto row : logits.rowwise()) {
    // Smaller shares would only make denormal gradients, which are slow.
    row.array() = (row.array() - row.maxCoeff()).max(-30.0F).exp();
    row /= row.sum();
  }
}

absl::Status Diverged() {
  return absl::FailedPreconditionError("the training diverged; start it again with a lower rate");
}

}  // namespace snapgraph
#endif
