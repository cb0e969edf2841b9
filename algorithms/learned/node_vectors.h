#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_NODE_VECTORS_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_NODE_VECTORS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/zeroed_memory.h"

namespace snapgraph {

inline constexpr int64_t kMaxModelDim = 1024;

inline bool IsZero(std::span<const float> vector) {
  return std::ranges::all_of(vector, [](float entry) { return entry == 0; });
}

// A vector for each node, at first of zeroes. Each begins a cache line, and is padded with zeroes.
class NodeVectors {
 public:
  static constexpr size_t StrideFor(size_t dim) { return (dim + 15) / 16 * 16; }

  NodeVectors(size_t nodes, size_t dim)
      : nodes_(nodes), dim_(dim), values_(MakeZeroedArray<float>(nodes * StrideFor(dim))) {}

  size_t nodes() const { return nodes_; }
  size_t dim() const { return dim_; }
  size_t stride() const { return StrideFor(dim_); }

  std::span<float> operator[](size_t node) { return {values_.get() + node * stride(), dim_}; }
  std::span<const float> operator[](size_t node) const {
    return {values_.get() + node * stride(), dim_};
  }

 private:
  size_t nodes_;
  size_t dim_;
  ZeroedArray<float> values_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_NODE_VECTORS_H_
