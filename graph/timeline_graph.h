#ifndef SNAPGRAPH_GRAPH_TIMELINE_GRAPH_H_
#define SNAPGRAPH_GRAPH_TIMELINE_GRAPH_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/heat.h"
#include "graph/timeline.h"

namespace snapgraph {

// An edge between a visitor and an item.
struct Visit {
  NodeId visitor = 0;
  NodeId item = 0;
  EdgeValue value;
};

// A timed graph of visitors and items in flat arrays; a TimedGraph. Safe to read from many threads.
class TimelineGraph {
 public:
  static constexpr uint8_t kVisitorKind = 1;
  static constexpr uint8_t kItemKind = 2;

  // There is a key hash for each id, which must outlive it, and the visits are of distinct pairs.
  TimelineGraph(std::span<const uint64_t> key_hashes, std::span<const Visit> visits,
                int64_t half_life);

  // Makes a node without edges an item.
  void AddItem(NodeId id) { kinds_[id] = kItemKind; }

  // Counts the heats and the trend anew.
  void SetHalfLife(int64_t half_life);

  size_t node_count() const { return kinds_.size(); }
  uint8_t kind(NodeId id) const { return kinds_[id]; }  // 0 for other nodes.
  uint32_t edge_count(NodeId id) const {
    return static_cast<uint32_t>(offsets_[id + 1] - offsets_[id]);
  }
  double heat(NodeId id) const { return heats_[id]; }
  const Trend& trend() const { return trend_; }  // The items'.

  Timeline timeline(NodeId id) const {
    return {stamps_.data() + offsets_[id], neighbors_.data() + offsets_[id],
            std::min<uint32_t>(edge_count(id), kTimelineEdges), has_ties_[id] != 0};
  }

  absl::Status ReadTimelines(std::span<const NodeId> nodes, std::span<Timeline> timelines) const {
    for (size_t i = 0; i < nodes.size(); ++i) timelines[i] = timeline(nodes[i]);
    return absl::OkStatus();
  }

 private:
  std::span<const uint64_t> key_hashes_;
  std::vector<uint8_t> kinds_;
  std::vector<uint8_t> has_ties_;
  std::vector<uint64_t> offsets_;
  std::vector<EdgeStamp> stamps_;
  std::vector<NodeId> neighbors_;
  std::vector<double> heats_;
  Trend trend_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_GRAPH_TIMELINE_GRAPH_H_
