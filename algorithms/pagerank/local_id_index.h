// The two ways in which a push maps a node's id to its local id, the index into the push's arrays.

#ifndef SNAPGRAPH_ALGORITHMS_PAGERANK_LOCAL_ID_INDEX_H_
#define SNAPGRAPH_ALGORITHMS_PAGERANK_LOCAL_ID_INDEX_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "algorithms/pagerank/push_kernels.h"
#include "base/zeroed_memory.h"
#include "graph/node.h"

namespace snapgraph {

// A push numbers the nodes as it reaches them. 0 stands for a node that it has not reached.
using LocalId = uint32_t;

// Writes the local ids of some distinct nodes to `out`. Those that have none get the next ones from
// `end` on, and are listed at those places of `nodes`. Returns the new end.
template <class Index>
LocalId NumberOneByOne(Index& index, std::span<const NodeId> ids, LocalId end, NodeId* nodes,
                       LocalId* out) {
  // Whether a node is new cannot be predicted, so it is always listed, and counted only if it is.
  for (const NodeId id : ids) {
    LocalId& entry = index[id];
    const LocalId is_new = entry == 0 ? 1 : 0;
    *out++ = entry |= end & -is_new;
    nodes[end] = id;
    end += is_new;
  }
  return end;
}

// An array over all nodes: the fastest, while the graph is small enough for each worker to own one.
class DenseIndex {
 public:
  void Cover(size_t node_count) {
    if (node_count <= size_) return;
    size_ = std::bit_ceil(node_count);
    local_ids_ = MakeZeroedArray<LocalId>(size_);
  }

  void MakeRoom(size_t /*nodes*/) {}
  LocalId& operator[](NodeId id) { return local_ids_[id]; }

  // As NumberOneByOne().
  LocalId Number(std::span<const NodeId> ids, LocalId end, NodeId* nodes, LocalId* out) {
    const size_t vectored = ids.size() / kNumberedTogether * kNumberedTogether;
    if (vectored > 0) end = NumberNodes(ids.first(vectored), local_ids_.get(), end, nodes, out);
    return NumberOneByOne(*this, ids.subspan(vectored), end, nodes, out + vectored);
  }

  // GCC drops a call that only prefetches, unless it is inlined first.
  [[gnu::always_inline]] void Prefetch(NodeId id) const { __builtin_prefetch(&local_ids_[id], 1); }

  void Clear(std::span<const NodeId> reached) {
    for (const NodeId id : reached) local_ids_[id] = 0;
  }

 private:
  ZeroedArray<LocalId> local_ids_;
  size_t size_ = 0;
};

// A linear-probing table that grows with the work, whatever the graph's size.
class SparseIndex {
 public:
  // For this many nodes in all. It must come before they are looked up.
  void MakeRoom(size_t nodes) {
    if (2 * nodes <= entries_.size()) return;
    const std::vector<Entry> old = std::exchange(entries_, {});
    Reset(nodes);
    for (const Entry& entry : old) {
      if (entry.local_id != 0) (*this)[entry.id] = entry.local_id;
    }
  }

  // A local id of 0 must be filled in before the next call.
  LocalId& operator[](NodeId id) {
    size_t i = Home(id);
    // One test for both ends of the search, since which of them it is cannot be predicted.
    while (std::min(entries_[i].local_id, entries_[i].id ^ id) != 0)
      i = (i + 1) & (entries_.size() - 1);
    entries_[i].id = id;
    return entries_[i].local_id;
  }

  LocalId Number(std::span<const NodeId> ids, LocalId end, NodeId* nodes, LocalId* out) {
    MakeRoom(end + ids.size());
    return NumberOneByOne(*this, ids, end, nodes, out);
  }

  [[gnu::always_inline]] void Prefetch(NodeId id) const {
    __builtin_prefetch(entries_.data() + Home(id), 1);
  }

  // Sizes the table for a push like the last, so that one huge push does not slow those after it.
  void Clear(std::span<const NodeId> reached) { Reset(reached.size()); }

 private:
  struct Entry {
    NodeId id = 0;
    LocalId local_id = 0;
  };

  size_t Home(NodeId id) const { return (id * uint64_t{0x9E3779B97F4A7C15}) >> shift_; }

  void Reset(size_t nodes) {
    entries_.assign(std::bit_ceil(std::max<size_t>(4 * nodes, 1024)), Entry{});
    shift_ = 64 - std::countr_zero(entries_.size());
  }

  std::vector<Entry> entries_;
  int shift_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_PAGERANK_LOCAL_ID_INDEX_H_
