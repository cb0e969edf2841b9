#ifndef SNAPGRAPH_ALGORITHMS_PAGERANK_FIND_NEGATIVE_H_
#define SNAPGRAPH_ALGORITHMS_PAGERANK_FIND_NEGATIVE_H_

#include <cstddef>
#include <cstdint>
#include <span>

namespace snapgraph {

// Writes the indices of the negative values to `out`, ascending, and returns their number. The
// instruction set is picked at run time.
size_t FindNegative(std::span<const int64_t> values, uint32_t* out);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_PAGERANK_FIND_NEGATIVE_H_
