#include "algorithms/spectral/slaq/lanczos_kernels.h"

#include <algorithm>
#include <cstdint>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/spectral/slaq/lanczos_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace snapgraph::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, kProbesPerBlock>;
using Vector = hn::Vec<Tag>;
constexpr size_t kLanes = hn::MaxLanes(Tag());
constexpr size_t kParts = kProbesPerBlock / kLanes;

// Single-precision sums are kept this short, so that their rounding does not build up.
constexpr size_t kRun = 64;

// A ProbeRow in registers.
struct Lanes {
  HWY_INLINE Lanes() {
    for (Vector& part : parts) part = hn::Zero(Tag());
  }
  HWY_INLINE explicit Lanes(const ProbeRow& row) {
    for (size_t p = 0; p < kParts; ++p) parts[p] = hn::Load(Tag(), &row[p * kLanes]);
  }
  HWY_INLINE void Store(ProbeRow& row) const {
    for (size_t p = 0; p < kParts; ++p) hn::Store(parts[p], Tag(), &row[p * kLanes]);
  }
  HWY_INLINE void AddProduct(const Lanes& a, const Lanes& b) {
    for (size_t p = 0; p < kParts; ++p) parts[p] = hn::MulAdd(a.parts[p], b.parts[p], parts[p]);
  }
  HWY_INLINE void SubtractProduct(const Lanes& a, const Lanes& b) {
    for (size_t p = 0; p < kParts; ++p) parts[p] = hn::NegMulAdd(a.parts[p], b.parts[p], parts[p]);
  }
  HWY_INLINE void AddScaled(float a, const Lanes& b) {
    const Vector scale = hn::Set(Tag(), a);
    for (size_t p = 0; p < kParts; ++p) parts[p] = hn::MulAdd(scale, b.parts[p], parts[p]);
  }
  HWY_INLINE void AddTo(ProbeSums& sums) const {
    ProbeRow row;
    Store(row);
    for (size_t probe = 0; probe < kProbesPerBlock; ++probe) sums[probe] += row[probe];
  }

  Vector parts[kParts];
};

HWY_INLINE Lanes Gather(const StripedMatrix::Entry* entries, size_t count, const ProbeRow* x) {
  Lanes sum;
  for (size_t i = 0; i < count; ++i) {
    __builtin_prefetch(&x[entries[i + StripedMatrix::kPadding].column]);
    sum.AddScaled(entries[i].value, Lanes(x[entries[i].column]));
  }
  return sum;
}

HWY_INLINE Lanes GatherHub(const StripedMatrix::Entry* entries, size_t count, const ProbeRow* x) {
  ProbeSums sums{};
  for (size_t i = 0; i < count; i += kRun) {
    Gather(entries + i, std::min(kRun, count - i), x).AddTo(sums);
  }
  ProbeRow row;
  for (size_t probe = 0; probe < kProbesPerBlock; ++probe) {
    row[probe] = static_cast<float>(sums[probe]);
  }
  return Lanes(row);
}

ProbeSums MultiplyKernel(const StripedMatrix::Stripe& stripe, const ProbeRow& a, const ProbeRow* x,
                         const ProbeRow& b, ProbeRow* y) {
  const Lanes a_lanes(a);
  const Lanes b_lanes(b);
  const size_t begin = stripe.first_row;
  const size_t end = begin + stripe.offsets.size() - 1;
  const uint64_t* const offsets = stripe.offsets.data();
  ProbeSums dots{};
  for (size_t run = begin; run < end; run += kRun) {
    Lanes dot;
    for (size_t i = run; i < std::min(run + kRun, end); ++i) {
      const StripedMatrix::Entry* const entries = stripe.entries + offsets[i - begin];
      const size_t count = offsets[i - begin + 1] - offsets[i - begin];
      // The gathers keep the CPU from fetching these ahead by itself.
      __builtin_prefetch(x + std::min(i + 16, end));
      __builtin_prefetch(y + std::min(i + 16, end), 1);
      Lanes result;
      result.AddProduct(
          a_lanes, count <= 4 * kRun ? Gather(entries, count, x) : GatherHub(entries, count, x));
      result.SubtractProduct(b_lanes, Lanes(y[i]));
      result.Store(y[i]);
      dot.AddProduct(Lanes(x[i]), result);
    }
    dot.AddTo(dots);
  }
  return dots;
}

ProbeSums SubtractKernel(size_t begin, size_t end, const ProbeRow& a, const ProbeRow* x,
                         ProbeRow* y) {
  const Lanes a_lanes(a);
  ProbeSums norms{};
  for (size_t run = begin; run < end; run += kRun) {
    Lanes norm;
    for (size_t i = run; i < std::min(run + kRun, end); ++i) {
      Lanes result(y[i]);
      result.SubtractProduct(a_lanes, Lanes(x[i]));
      result.Store(y[i]);
      norm.AddProduct(result, result);
    }
    norm.AddTo(norms);
  }
  return norms;
}

}  // namespace snapgraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snapgraph {

HWY_EXPORT(MultiplyKernel);
HWY_EXPORT(SubtractKernel);

ProbeSums MultiplyAndSubtract(const StripedMatrix::Stripe& stripe, const ProbeRow& a,
                              const ProbeRow* x, const ProbeRow& b, ProbeRow* y) {
  return HWY_DYNAMIC_DISPATCH(MultiplyKernel)(stripe, a, x, b, y);
}

ProbeSums SubtractAndMeasure(size_t begin, size_t end, const ProbeRow& a, const ProbeRow* x,
                             ProbeRow* y) {
  return HWY_DYNAMIC_DISPATCH(SubtractKernel)(begin, end, a, x, y);
}

}  // namespace snapgraph
#endif
