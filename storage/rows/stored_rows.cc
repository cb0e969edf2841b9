#include "storage/rows/stored_rows.h"

#include "storage/rows/chunks.h"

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
  SG_RETURN_IF_ERROR(ScanRows(snapshot_, direction, first, end, [&](NodeId id, DecodedRow& row) {
    if (!closed_up_.empty()) {
      for (NodeId& neighbor : row.neighbors) neighbor = closed_up_[neighbor];
    }
    if (!nodes.vacant(id)) piece.AddNode(nodes.info(id).key_hash, row.neighbors, row.weights);
    return absl::OkStatus();
  }));
  return piece;
}

}  // namespace snapgraph
