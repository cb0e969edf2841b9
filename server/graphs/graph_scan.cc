#include "server/graphs/graph_scan.h"

#include <string>

#include "storage/kv/bytes.h"
#include "storage/kv/keys.h"
#include "storage/rows/reader.h"
#include "storage/rows/row_codec.h"

namespace snapgraph {

// Nodes come first, so that adding an export to a live graph hides a node before it has edges.
absl::StatusOr<bool> GraphScan::Step(EdgeVisitor visit_edge, NodeVisitor visit_node,
                                     const Cancellation& cancellation) {
  SG_ASSIGN_OR_RETURN(const bool more_nodes, StepNodes(visit_node));
  if (more_nodes) return true;
  return StepEdges(visit_edge, cancellation);
}

absl::StatusOr<bool> GraphScan::StepNodes(NodeVisitor visit) {
  const NodeTable& nodes = snapshot_->nodes;
  Reader reader(*snapshot_);
  while (next_node_ < nodes.size()) {
    const NodeId id = next_node_++;
    const bool alone =
        nodes.degree(id, Direction::kOut) == 0 && nodes.degree(id, Direction::kIn) == 0;
    if (nodes.vacant(id) || !(alone || nodes.hidden(id))) continue;
    SG_ASSIGN_OR_RETURN(const std::string key, reader.Key(id));
    if (!visit({key, nodes.hidden(id)})) return true;
  }
  return false;
}

absl::StatusOr<bool> GraphScan::StepEdges(EdgeVisitor visit, const Cancellation& cancellation) {
  const GraphRecord& graph = record();
  const auto id_count = static_cast<NodeId>(graph.ids);
  KeyRange range = RowRange(graph.generation, Direction::kOut, row_, id_count);
  range.begin = ChunkKey(graph.generation, Direction::kOut, row_, floor_);
  Reader reader(*snapshot_);
  DecodedRow chunk;
  bool paused = false;
  const auto visit_chunk = [&](std::string_view key, std::string_view bytes) -> absl::Status {
    SG_RETURN_IF_ERROR(cancellation.Check());
    row_ = NodeOfChunkKey(key);
    floor_ = FloorOfChunkKey(key);
    chunk.Clear();
    SG_RETURN_IF_ERROR(DecodeChunk(row_, id_count, bytes, chunk));
    SG_ASSIGN_OR_RETURN(const std::string source, reader.Key(row_));
    while (done_ < chunk.neighbors.size()) {
      const size_t i = done_++;
      if (!graph.directed && chunk.neighbors[i] < row_) continue;
      SG_ASSIGN_OR_RETURN(const std::string target, reader.Key(chunk.neighbors[i]));
      ++edges_;
      paused = !visit({source, target, chunk.weight(i)});
      if (paused) return absl::CancelledError();  // The only way out of a scan.
    }
    done_ = 0;
    return absl::OkStatus();
  };
  const absl::Status status = snapshot_->view->Scan(Family::kRows, range, visit_chunk);
  if (paused) return true;
  SG_RETURN_IF_ERROR(status);
  if (edges_ != graph.edges) return Damaged("the rows disagree with the number of edges");
  return false;
}

}  // namespace snapgraph
