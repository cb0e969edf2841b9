#include "storage/rows/chunks.h"

#include <numeric>
#include <utility>
#include <vector>

#include "storage/kv/bytes.h"
#include "storage/rows/row_edits.h"

namespace snapgraph {

absl::StatusOr<Chunk> ReadStoredChunk(const Snapshot& snapshot, RowId row, NodeId neighbor) {
  const auto key = [&](NodeId node, NodeId floor) {
    return ChunkKey(snapshot.record.generation, row.direction, node, floor);
  };
  const std::string past = key(row.node, neighbor + 1);
  SG_ASSIGN_OR_RETURN(const auto holder,
                      snapshot.view->Last(Family::kRows, {key(row.node, 0), past}));
  SG_ASSIGN_OR_RETURN(const auto next,
                      snapshot.view->First(Family::kRows, {past, key(row.node + 1, 0)}));
  Chunk chunk;
  if (next) chunk.end = FloorOfChunkKey(next->key);
  if (holder) {
    chunk.floor = FloorOfChunkKey(holder->key);
    SG_RETURN_IF_ERROR(DecodeChunk(row.node, snapshot.nodes.size(), holder->value, chunk.edges));
  }
  return chunk;
}

absl::StatusOr<DecodedRow> ReadEdges(const Snapshot& snapshot, RowId row, NodeId first,
                                     size_t count) {
  std::vector<RowEdit> edits;
  CollectEdits(*snapshot.revision, row, edits);
  DecodedRow page;
  DecodedRow edges;
  while (first != kRowEnd && page.neighbors.size() < count) {
    SG_ASSIGN_OR_RETURN(const Chunk chunk, ReadStoredChunk(snapshot, row, first));
    ApplyEdits(chunk.edges.view(), EditsBetween(edits, first, chunk.end), edges);
    for (size_t i = 0; i < edges.neighbors.size() && page.neighbors.size() < count; ++i) {
      if (edges.neighbors[i] >= first) page.Append(edges.neighbors[i], edges.value(i));
    }
    first = chunk.end;
  }
  return page;
}

absl::StatusOr<std::vector<EdgeValue>> ReadEdgeValues(const Snapshot& snapshot, RowId row,
                                                      std::span<const NodeId> neighbors,
                                                      const Cancellation& cancellation) {
  std::vector<RowEdit> edits;
  CollectEdits(*snapshot.revision, row, edits);
  std::vector<size_t> order(neighbors.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return neighbors[i]; });
  std::vector<EdgeValue> values(neighbors.size());
  Chunk chunk{.end = 0};
  for (const size_t i : order) {
    const NodeId neighbor = neighbors[i];
    if (const auto edit = EditsBetween(edits, neighbor, neighbor + 1); !edit.empty()) {
      values[i] = edit[0].value;
      continue;
    }
    if (neighbor >= chunk.end) {
      SG_RETURN_IF_ERROR(cancellation.Check());
      SG_ASSIGN_OR_RETURN(chunk, ReadStoredChunk(snapshot, row, neighbor));
    }
    values[i] = chunk.edges.view().Find(neighbor);
  }
  return values;
}

absl::Status ScanRows(const Snapshot& snapshot, Direction direction, NodeId first, NodeId end,
                      absl::FunctionRef<absl::Status(NodeId, DecodedRow&)> visit) {
  std::vector<RowEdit> edits;
  DecodedRow row;
  DecodedRow edited;
  NodeId next = first;
  const auto finish_rows_before = [&](NodeId stop) {
    for (; next < stop; ++next) {
      CollectEdits(*snapshot.revision, {direction, next}, edits);
      if (!edits.empty()) {
        ApplyEdits(row.view(), edits, edited);
        std::swap(row, edited);
      }
      if (row.neighbors.size() != snapshot.nodes.degree(next, direction))
        return Damaged("a row disagrees with its degree");
      SG_RETURN_IF_ERROR(visit(next, row));
      row.Clear();
    }
    return absl::OkStatus();
  };
  const auto decode = [&](std::string_view key, std::string_view chunk) {
    const NodeId node = NodeOfChunkKey(key);
    SG_RETURN_IF_ERROR(finish_rows_before(node));
    return DecodeChunk(node, snapshot.nodes.size(), chunk, row);
  };
  SG_RETURN_IF_ERROR(snapshot.view->Scan(
      Family::kRows, RowRange(snapshot.record.generation, direction, first, end), decode));
  return finish_rows_before(end);
}

}  // namespace snapgraph
