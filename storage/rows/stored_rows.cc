#include "storage/rows/stored_rows.h"

#include "storage/kv/bytes.h"
#include "storage/kv/keys.h"
#include "storage/rows/row_codec.h"

namespace snapgraph {

StoredRows::StoredRows(const Snapshot& snapshot, std::optional<Direction> only)
    : snapshot_(snapshot), only_(snapshot.record.directed ? only : Direction::kOut) {
  const GraphRecord& record = snapshot.record;
  if (record.nodes == record.ids) return;
  stored_ids_.reserve(record.nodes);
  closed_up_.resize(record.ids);
  for (NodeId id = 0; id < record.ids; ++id) {
    if (snapshot.nodes.vacant(id)) continue;
    closed_up_[id] = static_cast<NodeId>(stored_ids_.size());
    stored_ids_.push_back(id);
  }
}

size_t StoredRows::DegreeBound(NodeId id) const {
  const NodeTable& nodes = snapshot_.nodes;
  if (only_) return nodes.degree(StoredId(id), *only_);
  return size_t{nodes.degree(StoredId(id), Direction::kOut)} +
         nodes.degree(StoredId(id), Direction::kIn);
}

absl::StatusOr<CsrGraph> StoredRows::Read(NodeId first, NodeId end) const {
  if (first == end) return CsrGraph();
  first = StoredId(first);
  end = StoredId(end - 1) + 1;
  if (only_) return Scan(*only_, first, end);
  SG_ASSIGN_OR_RETURN(const CsrGraph out, Scan(Direction::kOut, first, end));
  SG_ASSIGN_OR_RETURN(const CsrGraph in, Scan(Direction::kIn, first, end));
  return Union(out, in);
}

absl::StatusOr<CsrGraph> StoredRows::Scan(Direction direction, NodeId first, NodeId end) const {
  const NodeTable& nodes = snapshot_.nodes;
  size_t arcs = 0;
  for (NodeId id = first; id < end; ++id) arcs += nodes.degree(id, direction);
  CsrGraph piece;
  piece.Reserve(end - first, arcs);
  DecodedRow row;
  NodeId next = first;
  const auto finish_rows_before = [&](NodeId stop) {
    for (; next < stop; ++next) {
      if (row.neighbors.size() != nodes.degree(next, direction))
        return Damaged("a row disagrees with its degree");
      if (nodes.vacant(next)) continue;
      if (!closed_up_.empty()) {
        for (NodeId& neighbor : row.neighbors) neighbor = closed_up_[neighbor];
      }
      piece.AddNode(nodes.info(next).key_hash, row.neighbors, row.weights);
      row.Clear();
    }
    return absl::OkStatus();
  };
  const auto decode = [&](std::string_view key, std::string_view chunk) {
    const NodeId node = NodeOfChunkKey(key);
    SG_RETURN_IF_ERROR(finish_rows_before(node));
    return DecodeChunk(node, nodes.size(), chunk, row);
  };
  SG_RETURN_IF_ERROR(snapshot_.view->Scan(
      Family::kRows, RowRange(snapshot_.record.generation, direction, first, end), decode));
  SG_RETURN_IF_ERROR(finish_rows_before(end));
  return piece;
}

}  // namespace snapgraph
