// The two ways in which a push finds a node's place in its own arrays.

#ifndef SNAPGRAPH_ALGORITHMS_PAGERANK_LOCAL_ID_INDEX_H_
#define SNAPGRAPH_ALGORITHMS_PAGERANK_LOCAL_ID_INDEX_H_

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

// A push numbers the nodes as it meets them. 0 is the place of a node that it has not met.
using Place = uint32_t;

// An array over all nodes: the fastest, while the graph is small enough for each worker to own one.
class DenseIndex {
 public:
  void Cover(size_t node_count) {
    if (node_count <= size_) return;
    size_ = std::bit_ceil(node_count);
    places_ = MakeZeroedArray<Place>(size_);
  }

  void MakeRoom(size_t /*nodes*/) {}
  Place& operator[](NodeId id) { return places_[id]; }

  // GCC drops a call that only prefetches, unless it is inlined first.
  [[gnu::always_inline]] void Prefetch(NodeId id) const { __builtin_prefetch(&places_[id], 1); }

  void Clear(std::span<const NodeId> met) {
    for (const NodeId id : met) places_[id] = 0;
  }

 private:
  ZeroedArray<Place> places_;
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
      if (entry.place != 0) (*this)[entry.id] = entry.place;
    }
  }

  // A place of 0 must be filled in before the next call.
  Place& operator[](NodeId id) {
    size_t i = Home(id);
    // One test for both ends of the search, since which of them it is cannot be predicted.
    while (std::min(entries_[i].place, entries_[i].id ^ id) != 0)
      i = (i + 1) & (entries_.size() - 1);
    entries_[i].id = id;
    return entries_[i].place;
  }

  [[gnu::always_inline]] void Prefetch(NodeId id) const {
    __builtin_prefetch(entries_.data() + Home(id), 1);
  }

  // Sizes the table for a push like the last, so that one huge push does not tax those after it.
  void Clear(std::span<const NodeId> met) { Reset(met.size()); }

 private:
  struct Entry {
    NodeId id = 0;
    Place place = 0;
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
