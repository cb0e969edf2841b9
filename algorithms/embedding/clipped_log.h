#ifndef SNAPGRAPH_ALGORITHMS_EMBEDDING_CLIPPED_LOG_H_
#define SNAPGRAPH_ALGORITHMS_EMBEDDING_CLIPPED_LOG_H_

#include <cstddef>
#include <span>

namespace snapgraph {

// The size of the spans that ClippedLog takes must be a multiple of this.
inline constexpr size_t kLogLanes = 8;

// Replaces each finite x with max(ln x, 0), to within 1e-9. It uses only the operations that IEEE
// 754 rounds exactly, in a fixed order, so its bits depend on neither libm, the CPU nor the vector
// width. Those bits are part of the embedding format.
void ClippedLog(std::span<double> values);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_EMBEDDING_CLIPPED_LOG_H_
