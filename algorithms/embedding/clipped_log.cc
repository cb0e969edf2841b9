#include "algorithms/embedding/clipped_log.h"

#include <bit>
#include <cstdint>
#include <numbers>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/embedding/clipped_log.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace snapgraph::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// With x = m * 2^e and m near 1, ln x = e ln 2 + 2 atanh((m - 1) / (m + 1)).
void ClippedLogKernel(double* values, size_t count) {
  const hn::CappedTag<double, kLogLanes> d;
  const hn::RebindToUnsigned<decltype(d)> du;
  const auto one = hn::Set(d, 1.0);
  const auto root_half = hn::Set(du, std::bit_cast<uint64_t>(std::numbers::sqrt2 / 2));
  const auto two_to_52 = hn::Set(d, 0x1p52);
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    const auto bits = hn::BitCast(du, hn::Max(hn::LoadU(d, values + i), one));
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
    hn::StoreU(exponent * hn::Set(d, std::numbers::ln2) + s * series, d, values + i);
  }
}

}  // namespace snapgraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snapgraph {

HWY_EXPORT(ClippedLogKernel);

void ClippedLog(std::span<double> values) {
  HWY_DYNAMIC_DISPATCH(ClippedLogKernel)(values.data(), values.size());
}

}  // namespace snapgraph
#endif
