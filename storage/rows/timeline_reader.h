#ifndef SNAPGRAPH_STORAGE_ROWS_TIMELINE_READER_H_
#define SNAPGRAPH_STORAGE_ROWS_TIMELINE_READER_H_

#include <span>
#include <vector>

#include "base/status.h"
#include "graph/timeline.h"
#include "storage/rows/row_fetcher.h"
#include "storage/snapshot.h"

namespace snapgraph {

// In a directed graph, a visitor's timeline has its out-edges, and any other node's its in-edges.
inline Direction TimelineDirection(const NodeTable& nodes, NodeId id, KindId visitor_kind) {
  return nodes.directed() && nodes.kind(id) != visitor_kind ? Direction::kIn : Direction::kOut;
}

// Reads a timed snapshot's timelines through the cache; a TimedGraph.
//
// It pins the cache as a Reader does. One thread at a time. The snapshot must outlive it.
class TimelineReader {
 public:
  explicit TimelineReader(const Snapshot& snapshot);

  size_t node_count() const { return nodes_.size(); }
  KindId kind(NodeId id) const { return nodes_.kind(id); }
  uint32_t edge_count(NodeId id) const { return nodes_.edge_count(id); }
  double heat(NodeId id) const { return nodes_.heat(id).units() * heat_per_unit_; }

  // The timelines are valid until the next call.
  absl::Status ReadTimelines(std::span<const NodeId> nodes, std::span<Timeline> timelines);

  RowId RowOf(NodeId id) const { return {TimelineDirection(nodes_, id, visitor_kind_), id}; }

 private:
  absl::Status ReadMisses(std::span<const NodeId> nodes, std::span<Timeline> timelines);
  std::optional<Timeline> UpdateCachedVersion(RowId row);
  absl::StatusOr<bool> ReadTimeIndex(RowId row);
  void MergeEdits(bool is_whole);
  Timeline CacheRow(NodeId id, const Row& row);
  Timeline Put(NodeId id, bool is_shared);

  const Snapshot& snapshot_;
  const NodeTable& nodes_;
  const KindId visitor_kind_;
  const double heat_per_unit_;
  RingCache::Pin pin_;
  RowFetcher fetcher_{snapshot_};
  std::vector<size_t> misses_;
  std::vector<RowEdit> edits_;
  std::vector<TimelineEntry> entries_;  // The timeline that is being made.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_TIMELINE_READER_H_
