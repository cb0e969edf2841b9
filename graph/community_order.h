#ifndef SNAPGRAPH_GRAPH_COMMUNITY_ORDER_H_
#define SNAPGRAPH_GRAPH_COMMUNITY_ORDER_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/cancellation.h"
#include "base/status.h"
#include "base/zeroed_memory.h"
#include "graph/node.h"

namespace snapgraph {

// Numbers a graph's nodes so that those of one community lie together, and a local walk finds its
// rows in few blocks. It sees the edges once, as a stream, and its memory follows the nodes alone.
//
// The communities come from label propagation (Raghavan, Albert and Kumara, 2007) over a few
// neighbours of each node. They are rougher than Leiden's, and take a small part of its time.
class CommunityOrder {
 public:
  using Ends = std::array<NodeId, 2>;

  static constexpr size_t kNodeBytes = 74;  // The most that it takes for each node.

  // Whether the rows of these ids lie within some dozens of blocks.
  static bool AreNear(NodeId a, NodeId b) { return std::max(a, b) - std::min(a, b) < 2048; }

  explicit CommunityOrder(size_t nodes);

  void Add(std::span<const Ends> edges);

  // Each node's new id, or nothing if the present ids are about as good. Call it once.
  absl::StatusOr<std::vector<NodeId>> Finish(const Cancellation& cancellation);

 private:
  static constexpr size_t kSampled = 16;  // A cache line.

  using Sample = std::array<NodeId, kSampled>;

  absl::StatusOr<std::vector<NodeId>> PropagateLabels(const Cancellation& cancellation) const;
  NodeId CommonestLabel(NodeId node, std::span<const NodeId> labels, uint32_t salt) const;

  template <class Place>
  double ShareOfNearEdges(Place place) const;

  const size_t nodes_;
  const ZeroedArray<Sample> samples_;  // Each node's first neighbours, and its last.
  const ZeroedArray<uint8_t> counts_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_GRAPH_COMMUNITY_ORDER_H_
