#include "algorithms/learned/verse/verse_steps.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "algorithms/learned/layers.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/learned/verse/verse_steps.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace snapgraph::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void NceKernel(NodeVectors& vectors, NodeVectors& contexts, std::span<const NodeId> samples,
               size_t negatives, float rate) {
  const hn::CappedTag<float, 8> tag;
  const size_t lanes = hn::Lanes(tag);
  const size_t stride = vectors.stride();
  const size_t targets = 1 + negatives;
  const auto nodes = static_cast<float>(vectors.nodes());
  const float positive_bias = std::log(nodes);
  const float negative_bias = std::log(nodes / static_cast<float>(negatives));
  std::array<float*, kMaxNegatives + 1> others{};
  std::array<float, kMaxNegatives + 8> factors{};
  for (; !samples.empty(); samples = samples.subspan(1 + targets)) {
    float* const own = vectors[samples[0]].data();
    const size_t ahead = samples.size() > 1 + targets ? 1 + targets : 0;
    const float* const next_own = vectors[samples[ahead]].data();
    for (size_t i = 0; i < stride; i += 16) __builtin_prefetch(next_own + i, 1);
    for (size_t t = 0; t < targets; ++t) {
      const float* const other = others[t] = contexts[samples[1 + t]].data();
      const float* const next = contexts[samples[ahead + 1 + t]].data();
      auto even = hn::Zero(tag);
      auto odd = hn::Zero(tag);
      for (size_t i = 0; i < stride; i += 2 * lanes) {
        __builtin_prefetch(next + i, 1);
        even = hn::MulAdd(hn::Load(tag, own + i), hn::Load(tag, other + i), even);
        odd = hn::MulAdd(hn::Load(tag, own + i + lanes), hn::Load(tag, other + i + lanes), odd);
      }
      factors[t] =
          hn::GetLane(hn::SumOfLanes(tag, even + odd)) - (t == 0 ? positive_bias : negative_bias);
    }
    for (size_t t = 0; t < targets; ++t)
      factors[t] =
          rate * ((t == 0 ? 1.0F : 0.0F) - 1 / (1 + std::exp(std::min(-factors[t], 30.0F))));
    for (size_t i = 0; i < stride; i += 2 * lanes) {
      const auto low = hn::Load(tag, own + i);
      const auto high = hn::Load(tag, own + i + lanes);
      auto low_move = hn::Zero(tag);
      auto high_move = hn::Zero(tag);
      for (size_t t = 0; t < targets; ++t) {
        float* const other = others[t] + i;
        const auto factor = hn::Set(tag, factors[t]);
        const auto other_low = hn::Load(tag, other);
        const auto other_high = hn::Load(tag, other + lanes);
        low_move = hn::MulAdd(factor, other_low, low_move);
        high_move = hn::MulAdd(factor, other_high, high_move);
        hn::Store(hn::MulAdd(factor, low, other_low), tag, other);
        hn::Store(hn::MulAdd(factor, high, other_high), tag, other + lanes);
      }
      // Reload the vector, since it may also have been updated as a sampled node.
      hn::Store(hn::Load(tag, own + i) + low_move, tag, own + i);
      hn::Store(hn::Load(tag, own + i + lanes) + high_move, tag, own + i + lanes);
    }
  }
}

}  // namespace snapgraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snapgraph {

HWY_EXPORT(NceKernel);

void DescendNce(NodeVectors& vectors, NodeVectors& contexts, std::span<const NodeId> samples,
                size_t negatives, float rate) {
  HWY_DYNAMIC_DISPATCH(NceKernel)(vectors, contexts, samples, negatives, rate);
}

absl::Status AddSoftmaxGradients(const DenseIn& vectors, const DenseIn& contexts,
                                 const Dense& targets, DenseOut vector_gradient,
                                 DenseOut context_gradient, const WorkContext& context) {
  Dense errors = Dense::Zero(vectors.rows(), contexts.rows());
  SG_RETURN_IF_ERROR(
      AddProduct(errors, vectors, Dense(contexts.transpose()), Left::kPlain, context));
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(errors.rows(), [&](size_t index) {
    const auto row = static_cast<Eigen::Index>(index);
    ApplySoftmax(errors.middleRows(row, 1));
    errors.row(row) -= targets.row(row);
    return absl::OkStatus();
  }));
  SG_RETURN_IF_ERROR(AddProduct(vector_gradient, errors, contexts, Left::kPlain, context));
  return AddProduct(context_gradient, errors, vectors, Left::kTransposed, context);
}

}  // namespace snapgraph
#endif
