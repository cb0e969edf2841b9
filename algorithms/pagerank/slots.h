// The two homes of a push's per-node state: one 64-bit slot a node, zero until touched.

#ifndef SNAPGRAPH_ALGORITHMS_PAGERANK_SLOTS_H_
#define SNAPGRAPH_ALGORITHMS_PAGERANK_SLOTS_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/zeroed_memory.h"
#include "graph/node.h"

namespace snapgraph {

// An array over all nodes: the fastest, while the graph is small enough for each worker to own one.
class DenseSlots {
 public:
  void Cover(size_t node_count) {
    if (node_count <= size_) return;
    size_ = std::bit_ceil(node_count);
    slots_ = MakeZeroedArray<int64_t>(size_);
  }

  void MakeRoom(size_t /*new_nodes*/) {}
  [[gnu::always_inline]] void Prefetch(NodeId id) const { __builtin_prefetch(&slots_[id], 1); }
  int64_t& operator[](NodeId id) { return slots_[id]; }

  void Clear(std::span<const NodeId> touched) {
    for (const NodeId id : touched) slots_[id] = 0;
  }

 private:
  ZeroedArray<int64_t> slots_;
  size_t size_ = 0;
};

// A linear-probing table that grows with the work, whatever the graph's size.
class SparseSlots {
 public:
  // Must precede the first access to each `new_nodes` further nodes.
  void MakeRoom(size_t new_nodes) {
    if (2 * (size_ + new_nodes) <= entries_.size()) return;
    const std::vector<Entry> old = std::exchange(entries_, {});
    Reset(size_ + new_nodes);
    for (const Entry& entry : old) {
      if (entry.used) (*this)[entry.id] = entry.slot;
    }
  }

  [[gnu::always_inline]] void Prefetch(NodeId id) const {
    __builtin_prefetch(&entries_[Home(id)], 1);
  }

  int64_t& operator[](NodeId id) {
    size_t i = Home(id);
    while (entries_[i].used && entries_[i].id != id) i = (i + 1) & (entries_.size() - 1);
    Entry& entry = entries_[i];
    size_ += entry.used ? 0 : 1;
    entry.used = true;
    entry.id = id;
    return entry.slot;
  }

  // Sizes the table for a push like the last, so that one huge push does not tax those after it.
  void Clear(std::span<const NodeId> touched) { Reset(touched.size()); }

 private:
  struct Entry {
    int64_t slot = 0;
    NodeId id = 0;
    bool used = false;
  };

  size_t Home(NodeId id) const { return (id * uint64_t{0x9E3779B97F4A7C15}) >> shift_; }

  void Reset(size_t nodes) {
    entries_.assign(std::bit_ceil(std::max<size_t>(2 * nodes, 1024)), Entry{});
    shift_ = 64 - std::countr_zero(entries_.size());
    size_ = 0;
  }

  std::vector<Entry> entries_;
  size_t size_ = 0;
  int shift_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_PAGERANK_SLOTS_H_
