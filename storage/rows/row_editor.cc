#include "storage/rows/row_editor.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <type_traits>

#include "storage/cache/cached_row.h"
#include "storage/rows/chunks.h"
#include "storage/rows/reader.h"
#include "storage/rows/row_edits.h"

namespace snapgraph {
namespace {

// A cached row of up to this many neighbours is cached anew with each edit. A longer one waits for
// its next reader, since copying it each time would soon push all else out of the cache.
constexpr uint32_t kEagerNeighbors = 64;

float WeightIn(const Row& row, NodeId neighbor) {
  const auto found = std::ranges::lower_bound(row.neighbors, neighbor);
  return found != row.neighbors.end() && *found == neighbor
             ? row.weight(found - row.neighbors.begin())
             : 0;
}

}  // namespace

RowEditor::End RowEditor::TargetEnd(const GraphRecord& graph, NodeId source, NodeId target) {
  return {{graph.directed ? Direction::kIn : Direction::kOut, target}, source};
}

// The shorter row, unless only the source's can be found in the cache.
RowEditor::End RowEditor::CheaperEnd(NodeId source, NodeId target) const {
  const End at_source{{Direction::kOut, source}, target};
  const End at_target = TargetEnd(next_.record, source, target);
  const uint32_t degree = Degree(at_source.row);
  if (next_.record.directed && degree <= kChunkNeighbors) return at_source;
  return degree <= Degree(at_target.row) ? at_source : at_target;
}

bool RowEditor::CanCache(RowId row) const {
  return row.direction == Direction::kOut && (Degree(row) + 1) * (sizeof(NodeId) + sizeof(float)) <=
                                                 snapshot_.row_cache.largest_block();
}

absl::Status RowEditor::Prefetch(std::span<const Edge> edges) {
  pin_.Renew();
  for (const Edge& edge : edges) {
    for (const RowId row : {RowId{Direction::kOut, edge.source},
                            TargetEnd(next_.record, edge.source, edge.target).row}) {
      __builtin_prefetch(&next_.nodes.row(row.node));
      log_.Prefetch(row);
    }
  }
  std::vector<NodeId> misses;
  for (const Edge& edge : edges) {
    const RowId row = CheaperEnd(edge.source, edge.target).row;
    const uint32_t degree = Degree(row);
    if (degree > kChunkNeighbors || !CanCache(row)) continue;
    if (const std::optional<Row> cached = FindCachedRow(pin_, next_.nodes, row.node)) {
      __builtin_prefetch(cached->neighbors.data());
      __builtin_prefetch(cached->weights);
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

absl::StatusOr<float> RowEditor::Weight(NodeId source, NodeId target) {
  const End end = CheaperEnd(source, target);
  const uint32_t degree = Degree(end.row);
  if (degree == 0) return 0.0F;
  pin_.Renew();
  if (end.row.direction == Direction::kOut) {
    if (const std::optional<Row> row = FindCachedRow(pin_, next_.nodes, end.row.node))
      return WeightIn(*row, end.neighbor);
  }

  // Past this many edits, caching the row again costs less than the searches that it saves.
  const size_t patience =
      CanCache(end.row) ? 16 + static_cast<size_t>(std::sqrt(degree)) : SIZE_MAX;
  size_t steps = 0;
  std::optional<float> weight;
  WalkEdits(next_, end.row, [&]<class Item>(const Item& item) {
    if constexpr (std::is_same_v<Item, RowEdit>) {
      if (item.neighbor == end.neighbor) weight = item.weight;
    } else if (const std::optional<Row> row = FindCachedRow(pin_, item.position, item.degree)) {
      weight = WeightIn(*row, end.neighbor);
    }
    return !weight && ++steps < patience;
  });
  if (weight) return *weight;

  if (steps >= patience || (degree <= kChunkNeighbors && CanCache(end.row))) {
    Reader reader(snapshot_);
    Row row;
    SG_RETURN_IF_ERROR(reader.ReadRows({&end.row.node, 1}, {&row, 1}));
    return WeightIn(row, end.neighbor);
  }
  SG_ASSIGN_OR_RETURN(const Chunk chunk, ReadStoredChunk(snapshot_, end.row, end.neighbor));
  return WeightIn(chunk.edges.view(), end.neighbor);
}

void RowEditor::Set(const Edge& before, float weight) {
  undo_.push_back(before);
  pin_.Renew();
  SetAt({{Direction::kOut, before.source}, before.target}, before.weight, weight);
  if (next_.record.directed || before.source != before.target)
    SetAt(TargetEnd(next_.record, before.source, before.target), before.weight, weight);
  next_.active.edits = log_.size();
}

void RowEditor::SetAt(End end, float before, float after) {
  const auto [direction, node] = end.row;
  const RowEdit edit{end.neighbor, after};
  const uint32_t degree = Degree(end.row);
  const uint32_t new_degree = degree + (before == 0 ? 1 : 0) - (after == 0 ? 1 : 0);
  const RingCache::Position position = next_.nodes.row(node).Load();
  const std::optional<Row> cached =
      direction == Direction::kOut ? FindCachedRow(pin_, position, degree) : std::nullopt;
  const bool is_eager = cached && new_degree <= kEagerNeighbors;

  log_.Add(end.row, degree, edit,
           cached && !is_eager ? std::optional(CachedVersion{position, degree}) : std::nullopt);
  next_.nodes.SetRow(node, direction, new_degree);
  if (!is_eager || new_degree == 0) return;
  ApplyEdits(*cached, {&edit, 1}, edited_);
  CacheRow(pin_, next_.nodes, node, edited_);
}

void RowEditor::Undo(std::span<const Edge> undo, const Revision& next) {
  for (size_t i = undo.size(); i-- > 0;) {
    const auto& [source, target, weight] = undo[i];
    EditLog& log = next.active.buffer->edits();
    // Both rows have edits already, so the log does not need their degrees.
    log.Add({Direction::kOut, source}, 0, {target, weight});
    log.Add(TargetEnd(next.record, source, target).row, 0, {source, weight});
  }
}

}  // namespace snapgraph
