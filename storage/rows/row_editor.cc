#include "storage/rows/row_editor.h"

#include <algorithm>
#include <utility>

#include "storage/cache/cached_row.h"
#include "storage/kv/bytes.h"

namespace snapgraph {
namespace {

size_t PlaceOf(const DecodedRow& edges, NodeId neighbor) {
  return std::ranges::lower_bound(edges.neighbors, neighbor) - edges.neighbors.begin();
}

bool Holds(const DecodedRow& edges, size_t place, NodeId neighbor) {
  return place < edges.neighbors.size() && edges.neighbors[place] == neighbor;
}

template <class T>
std::vector<T> CutOff(std::vector<T>& items, size_t keep) {
  if (items.empty()) return {};
  std::vector<T> rest(items.begin() + keep, items.end());
  items.resize(keep);
  return rest;
}

}  // namespace

uint32_t RowEditor::BaseDegree(RowId row) const {
  return row.node < base_.nodes.size() ? base_.nodes.degree(row.node, row.direction) : 0;
}

// For the chunk as it is decoded, and as it is stored again.
absl::Status RowEditor::ReserveChunk(size_t neighbors) {
  constexpr uint64_t kChunkBytes = 400;
  const uint64_t weight_bytes = base_.record.weighted_edges > 0 ? sizeof(float) : 0;
  const uint64_t edge_bytes = sizeof(NodeId) + weight_bytes + kCopiesOfAChange * (3 + weight_bytes);
  return memory_.GrowBy(kChunkBytes + neighbors * edge_bytes);
}

absl::Status RowEditor::Prefetch(std::span<const RowId> rows) {
  SG_RETURN_IF_ERROR(memory_.GrowBy(sizeof(LoadedRow) * rows.size()));
  rows_.reserve(rows_.size() + rows.size());
  std::vector<RowId> misses;
  for (RingCache::Pin pin(base_.row_cache); const RowId row : rows) {
    const uint32_t degree = BaseDegree(row);
    if (degree > kChunkNeighbors) continue;
    const auto [entry, is_new] = rows_.try_emplace(row);
    if (!is_new) continue;
    SG_RETURN_IF_ERROR(ReserveChunk(degree));
    DecodedRow& edges = entry->second.parts.emplace_back().edges;
    if (degree == 0) continue;
    pin.Renew();
    const std::optional<Row> cached =
        row.direction == Direction::kOut ? FindCachedRow(pin, base_.nodes, row.node) : std::nullopt;
    if (!cached) {
      misses.push_back(row);
      continue;
    }

    edges.neighbors.assign(cached->neighbors.begin(), cached->neighbors.end());
    if (cached->weights != nullptr) edges.weights.assign(cached->weights, cached->weights + degree);
  }

  std::ranges::sort(misses);
  std::vector<std::string> keys;
  keys.reserve(misses.size());
  for (const RowId row : misses)
    keys.push_back(ChunkKey(base_.record.generation, row.direction, row.node));
  return base_.view->Get(Family::kRows, keys, [&](size_t i, std::optional<std::string_view> bytes) {
    DecodedRow& edges = rows_[misses[i]].parts[0].edges;
    if (bytes) SG_RETURN_IF_ERROR(DecodeChunk(misses[i].node, base_.nodes.size(), *bytes, edges));
    return edges.neighbors.size() == BaseDegree(misses[i])
               ? absl::OkStatus()
               : Damaged("a row disagrees with its degree");
  });
}

// The part is valid until the next load.
absl::StatusOr<RowEditor::Part*> RowEditor::Load(RowId row, NodeId neighbor) {
  if (!rows_.contains(row)) SG_RETURN_IF_ERROR(Prefetch({&row, 1}));
  auto& parts = rows_[row].parts;
  Part* const part = std::ranges::upper_bound(parts, neighbor, {}, &Part::end);
  if (part != parts.end() && part->floor <= neighbor) return part;
  SG_ASSIGN_OR_RETURN(Chunk chunk, ReadChunk(base_, row, neighbor));
  SG_RETURN_IF_ERROR(ReserveChunk(chunk.edges.neighbors.size()));
  return parts.insert(part, Part{std::move(chunk)});
}

absl::StatusOr<float> RowEditor::Weight(RowId row, NodeId neighbor) {
  SG_ASSIGN_OR_RETURN(const Part* part, Load(row, neighbor));
  const size_t place = PlaceOf(part->edges, neighbor);
  return Holds(part->edges, place, neighbor) ? part->edges.weight(place) : 0.0F;
}

absl::Status RowEditor::Set(RowId row, NodeId neighbor, float weight) {
  SG_ASSIGN_OR_RETURN(Part * part, Load(row, neighbor));
  auto& [neighbors, weights] = part->edges;
  const size_t place = PlaceOf(part->edges, neighbor);
  const bool present = Holds(part->edges, place, neighbor);
  if (!present && weight == 0) return absl::OkStatus();

  uint32_t degree = nodes_.degree(row.node, row.direction);
  if (!present) {
    neighbors.insert(neighbors.begin() + place, neighbor);
    if (!weights.empty()) weights.insert(weights.begin() + place, 1);
    ++degree;
  }
  if (weight == 0) {
    neighbors.erase(neighbors.begin() + place);
    if (!weights.empty()) weights.erase(weights.begin() + place);
    --degree;
  } else if (weight != part->edges.weight(place)) {
    weights.resize(neighbors.size(), 1);
    weights[place] = weight;
  }
  nodes_.SetRow(row.node, row.direction, degree);
  LoadedRow& loaded = rows_[row];
  loaded.changed = part->changed = true;

  if (neighbors.size() > 2 * kChunkNeighbors) {
    const NodeId middle = neighbors[kChunkNeighbors];
    Chunk upper{middle,
                std::exchange(part->end, middle),
                {CutOff(neighbors, kChunkNeighbors), CutOff(weights, kChunkNeighbors)}};
    loaded.parts.insert(part + 1, Part{std::move(upper), /*changed=*/true});
  }
  return absl::OkStatus();
}

// Loads and empties all of a row's parts.
absl::StatusOr<DecodedRow> RowEditor::Drain(RowId row) {
  DecodedRow all;
  for (NodeId next = 0; next != kRowEnd;) {
    SG_ASSIGN_OR_RETURN(Part * part, Load(row, next));
    const DecodedRow edges = std::exchange(part->edges, {});
    for (size_t i = 0; i < edges.neighbors.size(); ++i) {
      all.neighbors.push_back(edges.neighbors[i]);
      all.weights.push_back(edges.weight(i));
    }
    part->changed |= !edges.neighbors.empty();
    next = part->end;
  }
  return all;
}

absl::StatusOr<DecodedRow> RowEditor::Take(RowId row) {
  SG_ASSIGN_OR_RETURN(DecodedRow all, Drain(row));
  rows_[row].changed = true;
  nodes_.SetRow(row.node, row.direction, 0);
  return all;
}

absl::Status RowEditor::Finish(std::vector<Database::Change>& changes) {
  std::vector<RowId> changed;
  for (const auto& [row, loaded] : rows_) {
    if (loaded.changed) changed.push_back(row);
  }
  std::ranges::sort(changed);  // RocksDB inserts ascending keys faster.

  RingCache::Pin pin(base_.row_cache);
  for (const RowId row : changed) {
    LoadedRow& loaded = rows_[row];
    const uint32_t degree = nodes_.degree(row.node, row.direction);
    const auto is_whole = [&] {
      return loaded.parts[0].floor == 0 && loaded.parts[0].end == kRowEnd;
    };
    if (degree <= kChunkNeighbors && !is_whole()) {
      SG_ASSIGN_OR_RETURN(DecodedRow all, Drain(row));
      loaded.parts[0].edges = std::move(all);
      loaded.parts[0].changed = true;
    }
    for (const Part& part : loaded.parts) {
      if (!part.changed) continue;
      changes.push_back(
          {Family::kRows, ChunkKey(base_.record.generation, row.direction, row.node, part.floor)});
      if (part.edges.neighbors.empty()) continue;
      EncodeChunk(row.node, part.edges.neighbors, part.edges.weights,
                  changes.back().value.emplace());
    }
    // A row that was just written is likely to be read, or written again.
    pin.Renew();
    if (row.direction == Direction::kOut && degree > 0 && is_whole())
      CacheRow(pin, nodes_, row.node, loaded.parts[0].edges);
  }
  return absl::OkStatus();
}

}  // namespace snapgraph
