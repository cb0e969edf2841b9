#ifndef SNAPGRAPH_ALGORITHMS_PAGERANK_NEIGHBORHOOD_H_
#define SNAPGRAPH_ALGORITHMS_PAGERANK_NEIGHBORHOOD_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "algorithms/pagerank/push_scratch.h"
#include "base/status.h"
#include "graph/local_graph.h"

namespace snapgraph::push_internal {

// Rows are padded to whole strides with the local ids below this, which belong to no node. Most
// rows are then one stride, so that a loop over them ends where the CPU expects it to.
inline constexpr LocalId kStride = 8;

// The arrays of a graph with so few nodes stay in the CPU's cache, so prefetching only costs.
inline constexpr size_t kCachedNodes = 32768;

// The part of a graph that one push has reached, numbered afresh. A node's row is read and looked
// up in the index once; its further pushes touch only a few small arrays, which stay in the CPU's
// cache.
template <LocalGraph Graph, class Index>
class Neighborhood {
 public:
  static constexpr size_t kBatch = 256;  // Rows read together.

  Neighborhood(Graph& graph, Index& index, PushScratch& scratch)
      : graph_(graph), index_(index), scratch_(scratch) {
    std::fill_n(scratch_.row_numbers.WithRoomFor(kStride), kStride, 0);
  }

  // Local ids run from kStride to before this.
  LocalId end() const { return end_; }
  std::span<const NodeId> nodes() const {
    return {scratch_.nodes.data() + kStride, end_ - kStride};
  }

  // Gives the next local id to a node that has none.
  void Add(NodeId node) {
    index_.MakeRoom(end_);
    scratch_.nodes.WithRoomFor(size_t{end_} + 1)[end_] = node;
    scratch_.row_numbers.WithRoomFor(size_t{end_} + 1)[end_] = 0;
    index_[node] = end_++;
  }

  // Reads the missing rows of up to kBatch distinct nodes, and numbers their neighbours.
  absl::Status Load(std::span<const LocalId> local_ids) {
    if (neighbor_count_ > scratch_.kept_neighbors + 4 * size_t{end_}) EvictRows();
    std::array<LocalId, kBatch> missing;
    size_t count = 0;
    for (const LocalId local_id : local_ids) {
      missing[count] = local_id;
      count += scratch_.row_numbers.data()[local_id] == 0 ? 1 : 0;
    }
    if (count == 0) return absl::OkStatus();
    std::array<NodeId, kBatch> ids;
    for (size_t i = 0; i < count; ++i) ids[i] = scratch_.nodes.data()[missing[i]];
    SG_RETURN_IF_ERROR(graph_.ReadRows({ids.data(), count}, {read_.data(), count}));
    StoreRows({missing.data(), count});
    return absl::OkStatus();
  }

  // A row that was loaded, unless evictions() has risen since.
  const PushScratch::LocalRow& row(LocalId local_id) const {
    return scratch_.rows.data()[scratch_.row_numbers.data()[local_id]];
  }
  size_t evictions() const { return evictions_; }
  size_t kept_neighbors() const { return neighbor_count_; }

  // Leaves the index empty, for the next push. Call it last.
  void Close() { index_.Clear(nodes()); }

 private:
  void EvictRows() {
    std::fill_n(scratch_.row_numbers.data(), end_, 0);
    weight_count_ = row_count_ = 1;
    neighbor_count_ = 0;
    ++evictions_;
  }

  // Copies the rows that were just read into the scratch.
  void StoreRows(std::span<const LocalId> local_ids) {
    size_t edges = 0;
    for (size_t i = 0; i < local_ids.size(); ++i) {
      __builtin_prefetch(read_[i].neighbors.data());
      edges += read_[i].neighbors.size();
    }
    PushScratch::LocalRow* const rows = scratch_.rows.WithRoomFor(row_count_ + local_ids.size());
    scratch_.neighbors.WithRoomFor(neighbor_count_ + edges + kStride * local_ids.size());
    NodeId* const nodes = scratch_.nodes.WithRoomFor(end_ + edges);
    const LocalId first_new = end_;
    const bool is_large = graph_.node_count() > kCachedNodes;
    for (size_t i = 0; i < local_ids.size(); ++i) {
      if (is_large && i + 4 < local_ids.size()) PrefetchLocalIds(read_[i + 4].neighbors);
      if (i + 1 < local_ids.size()) PrefetchRest(read_[i + 1].neighbors);
      const Row& row = read_[i];
      const size_t count = row.neighbors.size();
      rows[row_count_] = {neighbor_count_, row.weights ? weight_count_ : 0, count, row.strength};
      scratch_.row_numbers.data()[local_ids[i]] = row_count_++;
      if (row.weights != nullptr) {
        std::copy_n(row.weights, count,
                    scratch_.weights.WithRoomFor(weight_count_ + count) + weight_count_);
        weight_count_ += count;
      }
      LocalId* const out = scratch_.neighbors.data() + neighbor_count_;
      end_ = index_.Number(row.neighbors, end_, nodes, out);
      for (LocalId pad = 0; pad < kStride; ++pad) out[count + pad] = pad;
      neighbor_count_ += (count + kStride - 1) / kStride * kStride;
    }
    std::fill_n(scratch_.row_numbers.WithRoomFor(end_) + first_new, end_ - first_new, 0);
  }

  // The CPU would find the lines after a row's first only once it had waited for some.
  [[gnu::always_inline]] static void PrefetchRest(std::span<const NodeId> ids) {
    for (size_t k = 16; k < std::min<size_t>(ids.size(), 256); k += 16) __builtin_prefetch(&ids[k]);
  }

  // Prefetches a row's first 16 index entries. After those, the CPU runs far enough ahead by
  // itself.
  [[gnu::always_inline]] void PrefetchLocalIds(std::span<const NodeId> ids) const {
    if (ids.empty()) return;
    for (size_t k = 0; k < 16; ++k) index_.Prefetch(ids[std::min(k, ids.size() - 1)]);
  }

  Graph& graph_;
  Index& index_;
  PushScratch& scratch_;
  std::array<Row, kBatch> read_;
  LocalId end_ = kStride;
  uint32_t row_count_ = 1;
  size_t weight_count_ = 1;
  size_t neighbor_count_ = 0;
  size_t evictions_ = 0;
};

}  // namespace snapgraph::push_internal

#endif  // SNAPGRAPH_ALGORITHMS_PAGERANK_NEIGHBORHOOD_H_
