#include "server/graphs/graph_scan.h"

#include <string>
#include <utility>

#include "storage/kv/bytes.h"
#include "storage/rows/chunks.h"
#include "storage/rows/reader.h"
#include "storage/rows/row_codec.h"

namespace snapgraph {

// Nodes come first, so that adding an export to a live graph hides a node before it has edges.
absl::StatusOr<bool> GraphScan::Step(EdgeVisitor visit_edge, NodeVisitor visit_node,
                                     const Cancellation& cancellation) {
  SG_ASSIGN_OR_RETURN(const bool more_nodes, StepNodes(visit_node));
  if (more_nodes) return true;
  SG_ASSIGN_OR_RETURN(const bool more_edges, StepEdges(visit_edge, cancellation));
  if (more_edges) return true;
  if (direction_ == Direction::kOut && record().dismissals > 0) {
    direction_ = Direction::kDismissed;
    row_ = 0;
    return true;
  }
  if (edges_ == record().edges + record().dismissals) return false;
  return Damaged("the rows disagree with the number of edges");
}

absl::StatusOr<bool> GraphScan::StepNodes(NodeVisitor visit) {
  const NodeTable& nodes = snapshot_->nodes;
  Reader reader(*snapshot_);
  while (next_node_ < nodes.size()) {
    const NodeId id = next_node_++;
    const bool alone = nodes.edge_count(id) == 0 && nodes.degree(id, Direction::kDismissed) == 0;
    const Attributes attributes = snapshot_->revision->attributes.Get(id, record().fields);
    if (nodes.vacant(id) || (!alone && !nodes.hidden(id) && attributes.empty())) continue;
    SG_ASSIGN_OR_RETURN(const std::string key, reader.Key(id));
    if (!visit({key, nodes.hidden(id)}, attributes)) return true;
  }
  return false;
}

absl::StatusOr<bool> GraphScan::StepEdges(EdgeVisitor visit, const Cancellation& cancellation) {
  constexpr size_t kLongRow = size_t{1} << 16;  // A longer one is read so many edges at a time.
  const GraphRecord& graph = record();
  const auto is_long = [&](NodeId id) {
    return snapshot_->nodes.degree(id, direction_) > kLongRow;
  };
  // An undirected edge is listed from its end of the earlier kind, as the input had it.
  const auto rank = [&](NodeId id) {
    return std::pair(graph.kinds.empty() ? 0 : snapshot_->nodes.kind(id), id);
  };
  Reader reader(*snapshot_);
  bool paused = false;
  const auto visit_edges = [&](NodeId id, const DecodedRow& edges) -> absl::Status {
    SG_RETURN_IF_ERROR(cancellation.Check());
    if (id != std::exchange(row_, id)) neighbor_ = 0;
    if (edges.neighbors.empty()) return absl::OkStatus();
    SG_ASSIGN_OR_RETURN(const std::string source, reader.Key(id));
    for (size_t i = 0; i < edges.neighbors.size(); ++i) {
      if (edges.neighbors[i] < neighbor_) continue;
      neighbor_ = edges.neighbors[i] + 1;
      if (!graph.directed && rank(edges.neighbors[i]) < rank(id)) continue;
      SG_ASSIGN_OR_RETURN(const std::string target, reader.Key(edges.neighbors[i]));
      ++edges_;
      const auto [weight, stamp] = edges.value(i);
      paused = !visit({source, target, weight, stamp});
      if (paused) return absl::CancelledError();  // The only way out of a scan.
    }
    return absl::OkStatus();
  };

  while (row_ < graph.ids) {
    absl::Status status;
    NodeId end = row_ + 1;
    if (is_long(row_)) {
      SG_ASSIGN_OR_RETURN(const DecodedRow edges,
                          ReadEdges(*snapshot_, {direction_, row_}, neighbor_, kLongRow));
      status = visit_edges(row_, edges);
      if (status.ok() && edges.neighbors.size() == kLongRow) continue;
    } else {
      while (end < graph.ids && end - row_ < kLongRow && !is_long(end)) ++end;
      status = ScanRows(*snapshot_, direction_, row_, end, visit_edges);
    }
    if (paused) return true;
    SG_RETURN_IF_ERROR(status);
    row_ = end;
    neighbor_ = 0;
  }
  return false;
}

}  // namespace snapgraph
