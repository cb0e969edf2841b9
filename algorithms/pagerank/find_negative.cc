#include "algorithms/pagerank/find_negative.h"

#include <array>
#include <bit>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/pagerank/find_negative.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace snapgraph::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

size_t FindNegativeKernel(const int64_t* values, size_t count, uint32_t* out) {
  const hn::CappedTag<int64_t, 8> tag;
  size_t found = 0;
  for (size_t first = 0; first < count; first += 64) {
    uint64_t signs = 0;
    if (first + 64 <= count) {
#pragma GCC unroll 16
      for (size_t i = 0; i < 64; i += hn::Lanes(tag)) {
        std::array<uint8_t, 8> bits{};
        hn::StoreMaskBits(tag, hn::Lt(hn::LoadU(tag, values + first + i), hn::Zero(tag)),
                          bits.data());
        signs |= uint64_t{bits[0]} << i;
      }
    } else {
      for (size_t i = count; i-- > first;) signs = 2 * signs + (values[i] < 0 ? 1 : 0);
    }
    for (; signs != 0; signs &= signs - 1)
      out[found++] = static_cast<uint32_t>(first + std::countr_zero(signs));
  }
  return found;
}

}  // namespace snapgraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snapgraph {

HWY_EXPORT(FindNegativeKernel);

size_t FindNegative(std::span<const int64_t> values, uint32_t* out) {
  return HWY_DYNAMIC_DISPATCH(FindNegativeKernel)(values.data(), values.size(), out);
}

}  // namespace snapgraph
#endif
