#include "storage/bulk/row_loader.h"

#include <utility>

namespace snapgraph {

RowLoader::RowLoader(Database& database, const GraphRecord& record, NodeTable& nodes,
                     Direction direction, Packing packing)
    : record_(record),
      nodes_(nodes),
      chunks_(database.NewLoader(Family::kRows)),
      time_index_(database.NewLoader(Family::kRows)),
      row_{direction} {
  chunks_->SetPacking(packing);
  time_index_->SetPacking(Packing::kTight);
}

absl::Status RowLoader::Add(NodeId node, NodeId neighbor, EdgeValue value) {
  if (node != row_.node || chunk_.neighbors.size() == kChunkNeighbors) {
    SG_RETURN_IF_ERROR(EndChunk(/*ends_row=*/node != row_.node));
    floor_ = node == row_.node ? neighbor : 0;
    row_.node = node;
  }
  ++degree_;
  chunk_.Append(neighbor, value);
  return absl::OkStatus();
}

absl::Status RowLoader::EndChunk(bool ends_row) {
  if (chunk_.neighbors.empty()) return absl::OkStatus();
  const bool has_heat = record_.timed && row_.direction != Direction::kDismissed;
  for (size_t i = 0; has_heat && i < chunk_.neighbors.size(); ++i) {
    const NodeId neighbor = chunk_.neighbors[i];
    nodes_.AddHeat(row_.node, Decay(record_.settings.half_life).TermOf(chunk_.stamps[i].time()), 1);
    if (!ends_row || degree_ > kChunkNeighbors)
      index_entries_.Put(row_, {chunk_.stamps[i], nodes_.info(neighbor).key_hash, neighbor});
  }
  EncodeChunk(row_.node, chunk_.view(), bytes_);
  chunk_.Clear();
  SG_RETURN_IF_ERROR(
      chunks_->Add(ChunkKey(record_.generation, row_.direction, row_.node, floor_), bytes_));
  if (!ends_row) return absl::OkStatus();
  nodes_.SetRow(row_.node, row_.direction, std::exchange(degree_, 0));
  return index_entries_.Drain(record_.generation,
                              [&](auto key, auto value) { return time_index_->Add(key, *value); });
}

absl::Status RowLoader::Finish() {
  SG_RETURN_IF_ERROR(EndChunk(/*ends_row=*/true));
  SG_RETURN_IF_ERROR(chunks_->Finish());
  return time_index_->Finish();
}

}  // namespace snapgraph
