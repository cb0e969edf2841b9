#include "storage/rows/row_editor.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <type_traits>

#include "storage/cache/cached_row.h"
#include "storage/rows/chunks.h"
#include "storage/rows/reader.h"
#include "storage/rows/row_edits.h"
#include "storage/rows/timeline_reader.h"

namespace snapgraph {
namespace {

// A cached row of up to this many neighbours is cached anew with each edit. A longer one waits for
// its next reader, since copying it each time would soon push all else out of the cache.
constexpr uint32_t kEagerNeighbors = 64;

}  // namespace

std::array<RowEditor::End, 2> RowEditor::EndsOf(const GraphRecord& graph, EdgeId edge) {
  const Direction from = edge.is_dismissal ? Direction::kDismissed : Direction::kOut;
  const Direction to = graph.directed && !edge.is_dismissal ? Direction::kIn : from;
  return {End{{from, edge.source}, edge.target}, End{{to, edge.target}, edge.source}};
}

// The shorter row, unless only the source's can be found in the cache.
RowEditor::End RowEditor::CheaperEnd(EdgeId edge) const {
  const auto [at_source, at_target] = EndsOf(next_.record, edge);
  const uint32_t degree = Degree(at_source.row);
  if (next_.record.directed && degree <= kChunkNeighbors) return at_source;
  return degree <= Degree(at_target.row) ? at_source : at_target;
}

bool RowEditor::CanCache(RowId row) const {
  const size_t edge_bytes =
      sizeof(NodeId) + sizeof(float) + (next_.record.timed ? sizeof(EdgeStamp) : 0);
  return row.direction == Direction::kOut &&
         (Degree(row) + 1) * edge_bytes <= snapshot_.row_cache.largest_block();
}

absl::Status RowEditor::Prefetch(std::span<const EdgeId> edges) {
  pin_.Renew();
  for (const EdgeId edge : edges) {
    for (const auto [row, neighbor] : EndsOf(next_.record, edge)) {
      __builtin_prefetch(&next_.nodes.row(row.node));
      log_.Prefetch(row);
    }
  }
  std::vector<NodeId> misses;
  for (const EdgeId edge : edges) {
    const RowId row = CheaperEnd(edge).row;
    const uint32_t degree = Degree(row);
    if (degree > kChunkNeighbors || !CanCache(row)) continue;
    if (const std::optional<Row> cached = FindCachedRow(pin_, next_.nodes, row.node)) {
      __builtin_prefetch(cached->neighbors.data());
      __builtin_prefetch(cached->weights);
      __builtin_prefetch(cached->stamps);
    } else if (degree <= kEagerNeighbors || !MayHaveEdits(next_, row)) {
      misses.push_back(row.node);
    }
  }
  if (misses.empty()) return absl::OkStatus();
  std::ranges::sort(misses);
  misses.erase(std::ranges::unique(misses).begin(), misses.end());
  std::vector<Row> rows(misses.size());
  return Reader(snapshot_).ReadRows(misses, rows);
}

absl::StatusOr<EdgeValue> RowEditor::Value(EdgeId edge) {
  const End end = CheaperEnd(edge);
  const uint32_t degree = Degree(end.row);
  if (degree == 0) return EdgeValue();
  pin_.Renew();
  if (end.row.direction == Direction::kOut) {
    if (const std::optional<Row> row = FindCachedRow(pin_, next_.nodes, end.row.node))
      return row->Find(end.neighbor);
  }

  // Past this many edits, caching the row again costs less than the searches that it saves.
  const size_t patience =
      CanCache(end.row) ? 16 + static_cast<size_t>(std::sqrt(degree)) : SIZE_MAX;
  size_t steps = 0;
  std::optional<EdgeValue> value;
  WalkEdits(next_, end.row, [&]<class Item>(const Item& item) {
    if constexpr (std::is_same_v<Item, RowEdit>) {
      if (item.neighbor == end.neighbor) value = item.value;
    } else if (item.is_timeline) {
      return true;
    } else if (const std::optional<Row> row = FindCachedRow(pin_, item.position, item.degree)) {
      value = row->Find(end.neighbor);
    }
    return !value && ++steps < patience;
  });
  if (value) return *value;

  if (steps >= patience || (degree <= kChunkNeighbors && CanCache(end.row))) {
    Reader reader(snapshot_);
    SG_ASSIGN_OR_RETURN(const Row row, reader.CacheLatest(end.row.node));
    return row.Find(end.neighbor);
  }
  SG_ASSIGN_OR_RETURN(const Chunk chunk, ReadStoredChunk(snapshot_, end.row, end.neighbor));
  return chunk.edges.view().Find(end.neighbor);
}

void RowEditor::Set(EdgeId edge, EdgeValue before, EdgeValue after) {
  undo_.emplace_back(edge, before);
  pin_.Renew();
  const GraphRecord& graph = next_.record;
  const std::array<End, 2> both = EndsOf(graph, edge);
  const auto ends = std::span(both).first(both[0].row == both[1].row ? 1 : 2);
  for (const End& end : ends) SetAt(end, before, after);
  next_.active.edits = log_.size();

  if (!graph.timed || edge.is_dismissal) return;
  for (const auto& [value, sign] : {std::pair(before, -1), std::pair(after, 1)}) {
    if (!value.exists()) continue;
    const HeatTerm term = Decay(graph.settings.half_life).TermOf(value.stamp.time());
    for (const End& end : ends) next_.nodes.AddHeat(end.row.node, term, sign);
  }
}

void RowEditor::SetAt(End end, EdgeValue before, EdgeValue after) {
  const auto [direction, node] = end.row;
  const RowEdit edit{end.neighbor, after};
  const uint32_t degree = Degree(end.row);
  const uint32_t new_degree = degree + (before.exists() ? 0 : 1) - (after.exists() ? 0 : 1);
  const RingCache::Position position = next_.nodes.row(node).Load();
  const std::optional<Row> cached =
      direction == Direction::kOut ? FindCachedRow(pin_, position, degree) : std::nullopt;
  const bool is_eager = cached && new_degree <= kEagerNeighbors;

  std::array<CachedVersion, 2> versions;
  size_t count = 0;
  if (cached && !is_eager) versions[count++] = {position, degree, /*is_timeline=*/false};
  if (next_.record.timed && !is_eager && direction != Direction::kDismissed) {
    const RingCache::Position timeline = next_.nodes.timeline(node).Load();
    if (pin_.Find(timeline) != nullptr &&
        (!next_.record.directed ||
         direction == TimelineDirection(next_.nodes, node, next_.record.visitor_kind())))
      versions[count++] = {timeline, degree, /*is_timeline=*/true};
  }
  log_.Add(end.row, degree, edit, {versions.data(), count});
  next_.nodes.SetRow(node, direction, new_degree);

  if (!is_eager || new_degree == 0) return;
  ApplyEdits(*cached, {&edit, 1}, edited_);
  CacheRow(pin_, next_.nodes, node, edited_);
}

void RowEditor::Undo(std::span<const EdgeUndo> undo, const Revision& next) {
  for (size_t i = undo.size(); i-- > 0;) {
    // Both rows have edits already, so the log does not need their degrees.
    for (const auto [row, neighbor] : EndsOf(next.record, undo[i].first))
      next.active.buffer->edits().Add(row, 0, {neighbor, undo[i].second});
  }
}

}  // namespace snapgraph
