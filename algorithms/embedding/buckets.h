#ifndef SNAPGRAPH_ALGORITHMS_EMBEDDING_BUCKETS_H_
#define SNAPGRAPH_ALGORITHMS_EMBEDDING_BUCKETS_H_

#include <cstdint>
#include <vector>

#include "algorithms/embedding/snap_embed.h"

namespace snapgraph {

// Buckets are summed as integers, in any order. At this unit 2^32 nodes cannot overflow one.
inline constexpr double kBucketUnits = 0x1p26;

// Adds each node's max(ln(scale * mass), 0) to its bucket, with its sign. The logarithm is good to
// 1e-9, and uses only the operations that IEEE 754 rounds exactly, in a fixed order. So its bits
// depend on neither libm, the CPU nor the vector width; they are part of the embedding format.
std::vector<int64_t> SumBuckets(const PushResult& push, const EmbedOptions& options);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_EMBEDDING_BUCKETS_H_
