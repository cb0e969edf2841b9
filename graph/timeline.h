#ifndef SNAPGRAPH_GRAPH_TIMELINE_H_
#define SNAPGRAPH_GRAPH_TIMELINE_H_

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "graph/edge.h"
#include "graph/node.h"

namespace snapgraph {

// A timeline has at most this many edges, so a bestseller or a crawler costs no more than others.
inline constexpr size_t kTimelineEdges = 2048;

// A view of a node's latest edges, newest first. Those of one time are in the order of their
// neighbours' key hashes.
struct Timeline {
  int64_t time(size_t i) const { return stamps[i].time(); }

  const EdgeStamp* stamps = nullptr;
  const NodeId* neighbors = nullptr;
  uint32_t size = 0;
  bool has_ties = false;  // Whether two of its edges have the same time.
};

// Whether two of the first kTimelineEdges of these stamps, which are in order, have the same time.
bool HasTies(std::span<const EdgeStamp> stamps);

// An edge of a timeline that is being made. They sort into a timeline's order.
struct TimelineEntry {
  bool operator<(const TimelineEntry& other) const {
    return stamp.time() != other.stamp.time() ? stamp.time() > other.stamp.time()
                                              : key_hash < other.key_hash;
  }

  EdgeStamp stamp;
  uint64_t key_hash = 0;
  NodeId neighbor = 0;
};

// What is popular of late among the nodes of one kind.
struct Trend {
  static constexpr size_t kHottest = 100;
  static constexpr double kLeastUsualShare = 0.001;

  struct HotNode {
    NodeId node = 0;
    double heat = 0;
  };

  // `heat` is that of all the nodes, and `edges` their number of edges.
  void SetTotals(double heat, double edges);

  // From 0 to 1. It is below 1 just after a long pause, when a few events have all the heat.
  double credibility = 1;
  double usual_share = 0;        // Their heat, over the number of their edges.
  std::vector<HotNode> hottest;  // By falling heat, and then by key hash.
};

// How an algorithm reads a graph with times, in memory or stored.
//
//   kind(id)                         A number that nodes of one kind share.
//   edge_count(id), heat(id)         Resident.
//   ReadTimelines(nodes, timelines)  As a LocalGraph's ReadRows().
template <class G>
concept TimedGraph =
    requires(G& graph, NodeId id, std::span<const NodeId> nodes, std::span<Timeline> timelines) {
      { graph.node_count() } -> std::same_as<size_t>;
      { graph.kind(id) } -> std::same_as<uint8_t>;
      { graph.edge_count(id) } -> std::same_as<uint32_t>;
      { graph.heat(id) } -> std::same_as<double>;
      { graph.ReadTimelines(nodes, timelines) } -> std::same_as<absl::Status>;
    };

}  // namespace snapgraph

#endif  // SNAPGRAPH_GRAPH_TIMELINE_H_
