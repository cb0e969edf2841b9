#include "storage/whole_graph.h"

#include "storage/bytes.h"
#include "storage/keys.h"
#include "storage/row_codec.h"

namespace snapgraph {
namespace {

absl::StatusOr<CsrGraph> ReadRows(const Snapshot& snapshot, Direction direction,
                                  const Cancellation& cancellation) {
  const GraphRecord& record = snapshot.record;
  const auto node_count = static_cast<NodeId>(record.nodes);
  CsrGraph graph;
  graph.Reserve(node_count, record.directed ? record.edges : 2 * record.edges);
  DecodedRow row;
  const auto finish_rows_before = [&](NodeId end) {
    while (graph.node_count() < end) {
      const NodeInfo& info = snapshot.nodes.info(static_cast<NodeId>(graph.node_count()));
      if (direction == Direction::kOut && row.neighbors.size() != info.degree) {
        return Damaged("a row disagrees with its degree");
      }
      graph.AddNode(info.key_hash, row.neighbors, row.weights);
      row.Clear();
    }
    return absl::OkStatus();
  };
  size_t chunks = 0;
  SG_RETURN_IF_ERROR(snapshot.view->Scan(Family::kRows,
                                         RowRange(record.generation, direction, 0, node_count),
                                         [&](std::string_view key, std::string_view chunk) {
                                           if (chunks++ % 1024 == 0)
                                             SG_RETURN_IF_ERROR(cancellation.Check());
                                           const NodeId node = NodeOfChunkKey(key);
                                           SG_RETURN_IF_ERROR(finish_rows_before(node));
                                           return DecodeChunk(node, node_count, chunk, row);
                                         }));
  SG_RETURN_IF_ERROR(finish_rows_before(node_count));
  return graph;
}

}  // namespace

absl::StatusOr<CsrGraph> ReadUndirected(const Snapshot& snapshot,
                                        const Cancellation& cancellation) {
  SG_ASSIGN_OR_RETURN(CsrGraph out, ReadRows(snapshot, Direction::kOut, cancellation));
  if (!snapshot.record.directed) return out;
  SG_ASSIGN_OR_RETURN(const CsrGraph in, ReadRows(snapshot, Direction::kIn, cancellation));
  return Union(out, in);
}

}  // namespace snapgraph
