#ifndef SNAPGRAPH_GRAPH_NODE_SET_H_
#define SNAPGRAPH_GRAPH_NODE_SET_H_

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "base/sort_distinct.h"
#include "graph/node.h"

namespace snapgraph {

// Some ids, for a query that asks about many more which are not among them. Thread-safe.
class NodeSet {
 public:
  explicit NodeSet(std::vector<NodeId> ids)
      : ids_(std::move(ids)), sieve_(std::bit_ceil(ids_.size() / 2 + 16)) {
    if (std::ranges::adjacent_find(ids_, std::greater_equal()) != ids_.end()) SortDistinct(ids_);
    for (const NodeId id : ids_) sieve_[WordOf(id)] |= BitOf(id);
  }

  bool contains(NodeId id) const {
    return (sieve_[WordOf(id)] & BitOf(id)) != 0 && std::ranges::binary_search(ids_, id);
  }

  std::span<const NodeId> ids() const { return ids_; }  // Ascending.

 private:
  size_t WordOf(NodeId id) const { return id / 64 & (sieve_.size() - 1); }
  static uint64_t BitOf(NodeId id) { return uint64_t{1} << id % 64; }

  std::vector<NodeId> ids_;
  std::vector<uint64_t> sieve_;  // A bit for each id, modulo its size.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_GRAPH_NODE_SET_H_
