// The push's loops that use SIMD. The instruction set is picked at run time.

#ifndef SNAPGRAPH_ALGORITHMS_PAGERANK_PUSH_KERNELS_H_
#define SNAPGRAPH_ALGORITHMS_PAGERANK_PUSH_KERNELS_H_

#include <cstddef>
#include <cstdint>
#include <span>

namespace snapgraph {

// Writes the indices of the negative values to `out`, ascending, and returns their number.
size_t FindNegative(std::span<const int64_t> values, uint32_t* out);

inline constexpr size_t kNumberedTogether = 16;

// NumberOneByOne() of local_id_index.h, for an index that is an array. The ids are below 2^31, and
// their count is a multiple of kNumberedTogether.
uint32_t NumberNodes(std::span<const uint32_t> ids, uint32_t* index, uint32_t end, uint32_t* nodes,
                     uint32_t* out);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_PAGERANK_PUSH_KERNELS_H_
