#include "storage/rows/chunks.h"

namespace snapgraph {

absl::StatusOr<Chunk> ReadChunk(const Snapshot& snapshot, RowId row, NodeId neighbor) {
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
  DecodedRow page;
  while (first != kRowEnd && page.neighbors.size() < count) {
    SG_ASSIGN_OR_RETURN(const Chunk chunk, ReadChunk(snapshot, row, first));
    for (size_t i = 0; i < chunk.edges.neighbors.size() && page.neighbors.size() < count; ++i) {
      if (chunk.edges.neighbors[i] < first) continue;
      page.neighbors.push_back(chunk.edges.neighbors[i]);
      page.weights.push_back(chunk.edges.weight(i));
    }
    first = chunk.end;
  }
  return page;
}

}  // namespace snapgraph
