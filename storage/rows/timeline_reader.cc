#include "storage/rows/timeline_reader.h"

#include <algorithm>
#include <bitset>

#include "storage/cache/cached_row.h"
#include "storage/kv/bytes.h"
#include "storage/rows/row_edits.h"

namespace snapgraph {
namespace {

// The cache keeps more than a timeline shows, so that a few removals do not leave it too short.
constexpr size_t kKeptEdges = kTimelineEdges + 256;

// In the cache, it is followed by the stamps and then the neighbours.
struct alignas(EdgeStamp) TimelineHeader {
  uint32_t kept;
  bool has_ties;
};

Timeline TimelineAt(const std::byte* bytes) {
  const auto [kept, has_ties] = *reinterpret_cast<const TimelineHeader*>(bytes);
  const auto* stamps = reinterpret_cast<const EdgeStamp*>(bytes + sizeof(TimelineHeader));
  const auto* neighbors = reinterpret_cast<const NodeId*>(stamps + kept);
  __builtin_prefetch(neighbors);
  return {stamps, neighbors, std::min<uint32_t>(kept, kTimelineEdges), has_ties};
}

}  // namespace

TimelineReader::TimelineReader(const Snapshot& snapshot)
    : snapshot_(snapshot),
      nodes_(snapshot.nodes),
      visitor_kind_(snapshot.record.visitor_kind()),
      heat_per_unit_(snapshot.record.heat_per_unit()),
      pin_(snapshot.row_cache) {}

absl::Status TimelineReader::ReadTimelines(std::span<const NodeId> nodes,
                                           std::span<Timeline> timelines) {
  pin_.Renew();
  misses_.clear();
  // In three passes, so that the CPU's cache misses for many nodes overlap.
  for (const NodeId id : nodes) __builtin_prefetch(&nodes_.timeline(id));
  for (size_t i = 0; i < nodes.size(); ++i) {
    const std::byte* bytes = pin_.Find(nodes_.timeline(nodes[i]).Load());
    timelines[i] = {.stamps = reinterpret_cast<const EdgeStamp*>(bytes)};
    __builtin_prefetch(bytes);
  }
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (timelines[i].stamps == nullptr) {
      misses_.push_back(i);
    } else {
      timelines[i] = TimelineAt(reinterpret_cast<const std::byte*>(timelines[i].stamps));
    }
  }
  pin_.Count(nodes.size() - misses_.size(), misses_.size());
  return misses_.empty() ? absl::OkStatus() : ReadMisses(nodes, timelines);
}

absl::Status TimelineReader::ReadMisses(std::span<const NodeId> nodes,
                                        std::span<Timeline> timelines) {
  std::vector<RowId> wanted;
  std::vector<size_t> places;
  for (const size_t i : misses_) {
    const RowId row = RowOf(nodes[i]);
    const uint32_t degree = nodes_.degree(row.node, row.direction);
    if (degree == 0) continue;
    const bool is_long = degree > kChunkNeighbors;
    const std::optional<Row> cached = row.direction == Direction::kOut && !is_long
                                          ? FindCachedRow(pin_, nodes_, row.node)
                                          : std::nullopt;
    if (const std::optional<Timeline> updated = UpdateCachedVersion(row)) {
      timelines[i] = *updated;
      continue;
    }
    if (cached) {
      timelines[i] = CacheRow(row.node, *cached);
      continue;
    }
    bool is_indexed = false;
    if (is_long) {
      SG_ASSIGN_OR_RETURN(is_indexed, ReadTimeIndex(row));
    }
    if (is_indexed) {
      timelines[i] = Put(row.node, /*is_shared=*/true);
    } else {
      wanted.push_back(row);
      places.push_back(i);
    }
  }
  return fetcher_.Fetch(wanted, [&](size_t miss, const DecodedRow& edges) {
    timelines[places[miss]] = CacheRow(wanted[miss].node, edges.view());
  });
}

// Absent unless the timeline was cached until its latest edits, and they have left enough of it.
std::optional<Timeline> TimelineReader::UpdateCachedVersion(RowId row) {
  const std::optional<CachedVersion> older =
      CollectEditsSinceCached(*snapshot_.revision, row, /*of_timeline=*/true, pin_, edits_);
  if (!older) return std::nullopt;
  const std::byte* bytes = pin_.Find(older->position);
  const Timeline timeline = TimelineAt(bytes);
  const uint32_t kept = reinterpret_cast<const TimelineHeader*>(bytes)->kept;
  std::bitset<4096> may_be_edited;  // Saves most of the searches.
  for (const RowEdit& edit : edits_) may_be_edited[edit.neighbor % may_be_edited.size()] = true;
  entries_.clear();
  for (size_t i = 0; i < kept; ++i) {
    const NodeId neighbor = timeline.neighbors[i];
    if (!may_be_edited[neighbor % may_be_edited.size()] || !IsEdited(edits_, neighbor))
      entries_.push_back({timeline.stamps[i], 0, neighbor});
  }
  MergeEdits(/*is_whole=*/kept == older->degree);
  if (entries_.size() < std::min<size_t>(nodes_.degree(row.node, row.direction), kTimelineEdges))
    return std::nullopt;
  return Put(row.node, IsWorthCaching(edits_.size(), entries_.size()));
}

// Returns false if the row has no index, since it is short but for its buffered edits.
absl::StatusOr<bool> TimelineReader::ReadTimeIndex(RowId row) {
  CollectEdits(*snapshot_.revision, row, edits_);
  entries_.clear();
  bool is_indexed = false;
  const absl::Status status = snapshot_.view->Scan(
      Family::kRows, TimeIndexRange(snapshot_.record.generation, row),
      [&](std::string_view key, std::string_view events) {
        is_indexed = true;
        const TimelineEntry entry =
            EntryOfTimeIndexKey(key, static_cast<EventSet>(ByteReader(events).Varint()));
        if (entry.neighbor >= nodes_.size()) return Damaged("the time index names no node");
        if (!IsEdited(edits_, entry.neighbor)) entries_.push_back(entry);
        // An error is the only way out of a scan.
        return entries_.size() < kKeptEdges ? absl::OkStatus() : absl::CancelledError();
      });
  if (entries_.size() < kKeptEdges) SG_RETURN_IF_ERROR(status);
  if (!is_indexed) return false;
  MergeEdits(/*is_whole=*/status.ok());
  if (status.ok() && entries_.size() != nodes_.degree(row.node, row.direction))
    return Damaged("the time index disagrees with a degree");
  return true;
}

// Adds the edges that `edits_` leave to the unedited `entries_`. Unless those are all there are,
// nothing is known to follow the last of them directly.
void TimelineReader::MergeEdits(bool is_whole) {
  // A hash is looked up only to break a tie, since most entries come without one.
  const auto precedes = [&](const TimelineEntry& a, const TimelineEntry& b) {
    return a.stamp.time() != b.stamp.time()
               ? a.stamp.time() > b.stamp.time()
               : nodes_.info(a.neighbor).key_hash < nodes_.info(b.neighbor).key_hash;
  };
  const auto unedited = std::ssize(entries_);
  for (const auto& [neighbor, value] : edits_) {
    const TimelineEntry entry{value.stamp, 0, neighbor};
    if (value.exists() && (is_whole || (unedited > 0 && precedes(entry, entries_[unedited - 1]))))
      entries_.push_back(entry);
  }
  std::sort(entries_.begin() + unedited, entries_.end(), precedes);
  std::ranges::inplace_merge(entries_, entries_.begin() + unedited, precedes);
}

Timeline TimelineReader::CacheRow(NodeId id, const Row& row) {
  entries_.clear();
  for (size_t i = 0; i < row.neighbors.size(); ++i)
    entries_.push_back({row.stamp(i), nodes_.info(row.neighbors[i]).key_hash, row.neighbors[i]});
  std::ranges::sort(entries_, std::less());
  return Put(id, /*is_shared=*/true);
}

Timeline TimelineReader::Put(NodeId id, bool is_shared) {
  const size_t kept = std::min(entries_.size(), kKeptEdges);
  const size_t size = sizeof(TimelineHeader) + kept * (sizeof(EdgeStamp) + sizeof(NodeId));
  const RingCache::Block block = is_shared ? pin_.Allocate(size) : pin_.AllocatePrivate(size);
  auto* const stamps = reinterpret_cast<EdgeStamp*>(block.bytes + sizeof(TimelineHeader));
  auto* const neighbors = reinterpret_cast<NodeId*>(stamps + kept);
  for (size_t i = 0; i < kept; ++i) {
    stamps[i] = entries_[i].stamp;
    neighbors[i] = entries_[i].neighbor;
  }
  *reinterpret_cast<TimelineHeader*>(block.bytes) = {static_cast<uint32_t>(kept),
                                                     HasTies({stamps, kept})};
  if (block.position != 0) nodes_.timeline(id).Store(block.position);
  return TimelineAt(block.bytes);
}

}  // namespace snapgraph
