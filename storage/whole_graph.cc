#include "storage/whole_graph.h"

#include "storage/bytes.h"
#include "storage/keys.h"
#include "storage/row_codec.h"

namespace snapgraph {
namespace {

absl::StatusOr<CsrGraph> ReadRows(const Snapshot& snapshot, Direction direction,
                                  const Cancellation& cancellation) {
  const GraphRecord& record = snapshot.record;
  const auto id_count = static_cast<NodeId>(record.ids);
  const NodeTable& nodes = snapshot.nodes;
  // Closing up the vacant ids keeps the order, and so keeps rows ascending.
  std::vector<NodeId> closed_up(record.nodes < record.ids ? id_count : 0);
  for (NodeId id = 1; id < closed_up.size(); ++id)
    closed_up[id] = closed_up[id - 1] + (nodes.vacant(id - 1) ? 0 : 1);

  CsrGraph graph;
  graph.Reserve(record.nodes, record.directed ? record.edges : 2 * record.edges);
  DecodedRow row;
  NodeId next = 0;
  const auto finish_rows_before = [&](NodeId end) {
    for (; next < end; ++next) {
      if (row.neighbors.size() != nodes.degree(next, direction))
        return Damaged("a row disagrees with its degree");
      if (nodes.vacant(next)) continue;
      if (!closed_up.empty()) {
        for (NodeId& neighbor : row.neighbors) neighbor = closed_up[neighbor];
      }
      graph.AddNode(nodes.info(next).key_hash, row.neighbors, row.weights);
      row.Clear();
    }
    return absl::OkStatus();
  };
  size_t chunks = 0;
  const auto decode = [&](std::string_view key, std::string_view chunk) {
    if (chunks++ % 1024 == 0) SG_RETURN_IF_ERROR(cancellation.Check());
    const NodeId node = NodeOfChunkKey(key);
    SG_RETURN_IF_ERROR(finish_rows_before(node));
    return DecodeChunk(node, id_count, chunk, row);
  };
  SG_RETURN_IF_ERROR(snapshot.view->Scan(
      Family::kRows, RowRange(record.generation, direction, 0, id_count), decode));
  SG_RETURN_IF_ERROR(finish_rows_before(id_count));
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
