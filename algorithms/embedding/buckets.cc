#include "algorithms/embedding/buckets.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/embedding/buckets.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace snapgraph::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Reals = hn::CappedTag<double, 8>;
using Words = hn::RebindToUnsigned<Reals>;
using Integers = hn::RebindToSigned<Reals>;

// With x = m * 2^e and m near 1, ln x = e ln 2 + 2 atanh((m - 1) / (m + 1)).
HWY_INLINE hn::Vec<Reals> ClippedLog(hn::Vec<Reals> x) {
  const Reals d;
  const auto one = hn::Set(d, 1.0);
  const auto root_half = hn::Set(Words(), std::bit_cast<uint64_t>(std::numbers::sqrt2 / 2));
  const auto two_to_52 = hn::Set(d, 0x1p52);
  const auto bits = hn::BitCast(Words(), hn::Max(x, one));
  const auto e = hn::ShiftRight<52>(bits - root_half);
  const auto m = hn::BitCast(d, bits - hn::ShiftLeft<52>(e));
  const auto s = (m - one) / (m + one);
  const auto z = s * s;
  auto series = hn::Set(d, 2.0 / 9);
  for (const double coefficient : {2.0 / 7, 2.0 / 5, 2.0 / 3, 2.0}) {
    series = series * z + hn::Set(d, coefficient);
  }
  // Placed in the mantissa of 2^52, an integer becomes a double on every instruction set.
  const auto exponent = hn::Or(hn::BitCast(d, e), two_to_52) - two_to_52;
  return exponent * hn::Set(d, std::numbers::ln2) + s * series;
}

void SumBucketsKernel(const PushResult& push, const EmbedOptions& options, int64_t* buckets) {
  constexpr size_t kBatch = 512;
  const size_t lanes = hn::Lanes(Reals());
  const double scale = options.scale / kUnitMass;
  const auto negligible = hn::Set(Integers(), static_cast<Mass>(0.999 / scale));
  const Mass residual_mask = options.settled_only ? 0 : ~Mass{0};
  const auto dim = static_cast<uint64_t>(options.dim);
  const uint64_t hash_seed = options.hash_seed;
  std::array<Mass, kBatch + 16> masses;
  std::array<uint64_t, kBatch + 16> hashes;
  std::array<int32_t, kBatch + 16> logs;  // ln 1e12 is below 2^31 units.
  for (size_t first = 0; first < push.nodes.size(); first += kBatch) {
    const size_t end = std::min(first + kBatch, push.nodes.size());
    // In a small graph, most nodes are clipped to 0.
    size_t count = 0;
    size_t next = first;
    for (; next + lanes <= end; next += lanes) {
      const auto mass =
          hn::LoadU(Integers(), &push.settled[next]) +
          (hn::LoadU(Integers(), &push.residual[next]) & hn::Set(Integers(), residual_mask));
      hn::StoreU(hn::LoadU(Words(), &push.key_hashes[next]), Words(), &hashes[count]);
      hn::StoreU(mass, Integers(), &masses[count]);
      count += hn::AllFalse(Integers(), hn::Gt(mass, negligible)) ? 0 : lanes;
    }
    for (; next < end; ++next) {
      hashes[count] = push.key_hashes[next];
      masses[count++] = push.settled[next] + (push.residual[next] & residual_mask);
    }
    std::fill_n(&masses[count], lanes, 0);

    const hn::Rebind<int32_t, Reals> narrow;
    for (size_t i = 0; i < count; i += lanes) {
      const auto mass = hn::ConvertTo(Reals(), hn::LoadU(Integers(), &masses[i]));
      const auto log = ClippedLog(mass * hn::Set(Reals(), scale));
      hn::StoreU(hn::DemoteTo(narrow, log * hn::Set(Reals(), kBucketUnits)), narrow, &logs[i]);
    }
    for (size_t i = 0; i < count; ++i) {
      const uint64_t bits = SplitMix64(hashes[i] ^ hash_seed);
      const int64_t negate = static_cast<int64_t>(bits) >> 63;
      hashes[i] = ((bits & 0xFFFFFFFF) * dim) >> 32;
      masses[i] = (logs[i] ^ negate) - negate;
    }
    for (size_t i = 0; i < count; ++i) buckets[hashes[i]] += masses[i];
  }
}

}  // namespace snapgraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snapgraph {

HWY_EXPORT(SumBucketsKernel);

std::vector<int64_t> SumBuckets(const PushResult& push, const EmbedOptions& options) {
  std::vector<int64_t> buckets(options.dim);
  HWY_DYNAMIC_DISPATCH(SumBucketsKernel)(push, options, buckets.data());
  return buckets;
}

}  // namespace snapgraph
#endif
