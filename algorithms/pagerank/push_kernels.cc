#include "algorithms/pagerank/push_kernels.h"

#include <algorithm>
#include <array>
#include <bit>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/pagerank/push_kernels.cc"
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

uint32_t NumberNodesKernel(const uint32_t* ids, size_t count, uint32_t* index, uint32_t end,
                           uint32_t* nodes, uint32_t* out) {
  constexpr size_t kRun = 512;
  const hn::CappedTag<uint32_t, kNumberedTogether> tag;
  const hn::RebindToSigned<decltype(tag)> offsets;
  std::array<uint32_t, kRun> places;  // Of the new nodes.
  auto place = hn::Iota(tag, 0);      // Highway makes this through memory, so only once.
  for (size_t first = 0; first < count; first += kRun) {
    size_t found = 0;
    for (size_t i = first; i < std::min(first + kRun, count); i += hn::Lanes(tag)) {
      const auto some = hn::LoadU(tag, ids + i);
      const auto known = hn::GatherIndex(tag, index, hn::BitCast(offsets, some));
      const auto is_new = known == hn::Zero(tag);
      hn::StoreU(known, tag, out + i);
      hn::StoreU(hn::Compress(some, is_new), tag, nodes + end + found);
      hn::StoreU(hn::Compress(place, is_new), tag, &places[found]);
      place += hn::Set(tag, hn::Lanes(tag));
      found += hn::CountTrue(tag, is_new);
    }
    for (size_t k = 0; k < found; ++k, ++end) index[nodes[end]] = out[places[k]] = end;
  }
  return end;
}

}  // namespace snapgraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snapgraph {

HWY_EXPORT(FindNegativeKernel);
HWY_EXPORT(NumberNodesKernel);

uint32_t NumberNodes(std::span<const uint32_t> ids, uint32_t* index, uint32_t end, uint32_t* nodes,
                     uint32_t* out) {
  return HWY_DYNAMIC_DISPATCH(NumberNodesKernel)(ids.data(), ids.size(), index, end, nodes, out);
}

size_t FindNegative(std::span<const int64_t> values, uint32_t* out) {
  return HWY_DYNAMIC_DISPATCH(FindNegativeKernel)(values.data(), values.size(), out);
}

}  // namespace snapgraph
#endif
