#include "storage/rows/reader.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "storage/cache/cached_row.h"
#include "storage/kv/bytes.h"
#include "storage/kv/keys.h"
#include "storage/nodes/key_index.h"
#include "storage/nodes/node_blocks.h"
#include "storage/rows/row_edits.h"

namespace snapgraph {

// `side` is the stored row that counts for a walk of kOut.
DegreeRange Reader::DegreeRangeOf(NodeId id, Direction side) const {
  const uint32_t own = nodes_.degree(id, side);
  if (direction_ == WalkDirection::kOut) return {own, own};
  const uint32_t other =
      nodes_.degree(id, side == Direction::kOut ? Direction::kIn : Direction::kOut);
  if (direction_ == WalkDirection::kIn) return {other, other};
  return {std::max(own, other), static_cast<uint32_t>(std::min(size_t{own} + other, node_count()))};
}

absl::Status Reader::ReadRows(std::span<const NodeId> nodes, std::span<Row> rows) {
  pin_.Renew();
  misses_.clear();
  if (direction_ != WalkDirection::kOut) return ReadWalkRows(nodes, rows);
  for (const NodeId id : nodes) __builtin_prefetch(&nodes_.row(id));
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (const std::optional<Row> row = FindCachedRow(pin_, nodes_, nodes[i])) {
      rows[i] = *row;
    } else {
      misses_.push_back(i);
    }
  }
  if (snapshot_.revision->is_buffered()) UpdateCachedVersions(nodes, rows);
  pin_.Count(nodes.size() - misses_.size(), misses_.size());
  return misses_.empty() ? absl::OkStatus() : FetchMisses(nodes, rows);
}

absl::StatusOr<Row> Reader::CacheLatest(NodeId id) {
  Row row;
  always_caches_ = true;
  const absl::Status status = ReadRows({&id, 1}, {&row, 1});
  always_caches_ = false;
  SG_RETURN_IF_ERROR(status);
  return row;
}

// Serves the misses that were cached until their latest edits.
void Reader::UpdateCachedVersions(std::span<const NodeId> nodes, std::span<Row> rows) {
  std::erase_if(misses_, [&](size_t i) {
    const std::optional<CachedVersion> older = CollectEditsSinceCached(
        *snapshot_.revision, {Direction::kOut, nodes[i]}, /*of_timeline=*/false, pin_, edits_);
    if (!older) return false;
    ApplyEdits(*FindCachedRow(pin_, older->position, older->degree), edits_, decoded_);
    rows[i] = always_caches_ || IsWorthCaching(edits_.size(), decoded_.neighbors.size())
                  ? CacheRow(pin_, nodes_, nodes[i], decoded_)
                  : LendRow(pin_, decoded_);
    return true;
  });
}

absl::Status Reader::FetchMisses(std::span<const NodeId> nodes, std::span<Row> rows) {
  std::ranges::sort(misses_, {}, [&](size_t i) { return nodes[i]; });  // Cheaper than by key.
  std::vector<RowId> wanted;
  wanted.reserve(misses_.size());
  for (const size_t i : misses_) wanted.push_back({Direction::kOut, nodes[i]});
  return fetcher_.Fetch(wanted, [&](size_t miss, const DecodedRow& edges) {
    rows[misses_[miss]] = CacheRow(pin_, nodes_, wanted[miss].node, edges);
  });
}

absl::Status Reader::ReadWalkRows(std::span<const NodeId> nodes, std::span<Row> rows) {
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (const std::optional<Row> row = FindWalkRow(pin_, nodes_.walk_row(nodes[i], direction_))) {
      rows[i] = *row;
    } else if (degree_range(nodes[i]).most == 0) {
      rows[i] = {};
    } else {
      misses_.push_back(i);
    }
  }
  pin_.Count(nodes.size() - misses_.size(), misses_.size());
  return misses_.empty() ? absl::OkStatus() : FetchWalkMisses(nodes, rows);
}

absl::Status Reader::FetchWalkMisses(std::span<const NodeId> nodes, std::span<Row> rows) {
  std::vector<std::array<DecodedRow, 2>> sides(misses_.size());  // By Direction.
  std::vector<RowId> wanted;
  std::vector<DecodedRow*> places;
  for (const Direction side : {Direction::kOut, Direction::kIn}) {
    if (side == Direction::kOut && direction_ == WalkDirection::kIn) continue;
    for (size_t miss = 0; miss < misses_.size(); ++miss) {
      const NodeId id = nodes[misses_[miss]];
      if (nodes_.degree(id, side) == 0) continue;
      wanted.push_back({side, id});
      places.push_back(&sides[miss][static_cast<size_t>(side)]);
    }
  }
  SG_RETURN_IF_ERROR(
      fetcher_.Fetch(wanted, [&](size_t i, DecodedRow& edges) { std::swap(*places[i], edges); }));

  decoded_.Clear();
  for (size_t miss = 0; miss < misses_.size(); ++miss) {
    MergeRows(sides[miss][0].view(), sides[miss][1].view(), decoded_.neighbors, decoded_.weights);
    const size_t i = misses_[miss];
    rows[i] = CacheWalkRow(pin_, nodes_.walk_row(nodes[i], direction_), decoded_);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::optional<NodeId>> Reader::Find(std::string_view key) const {
  SG_ASSIGN_OR_RETURN(const std::vector<std::optional<NodeId>> ids, FindAll({&key, 1}));
  return ids[0];
}

absl::StatusOr<std::vector<std::optional<NodeId>>> Reader::FindAll(
    std::span<const std::string_view> keys) const {
  const GenerationId generation = snapshot_.record.generation;
  const auto is_node_of = [&](size_t i, uint64_t id) {
    if (id >= node_count()) return false;
    const uint64_t hash = node(static_cast<NodeId>(id)).key_hash;  // 0 for a vacant id.
    return hash == HashKey(keys[i]) && (hash != 0 || !nodes_.vacant(static_cast<NodeId>(id)));
  };
  std::vector<std::optional<NodeId>> ids(keys.size());
  std::vector<size_t> misses;
  std::vector<KeyDigest> missed_digests;
  // In three passes, so that the cache misses of many keys overlap.
  constexpr size_t kRun = 64;
  std::array<KeyDigest, kRun> digests;
  for (size_t first = 0; first < keys.size(); first += kRun) {
    const size_t count = std::min(kRun, keys.size() - first);
    for (size_t k = 0; k < count; ++k) {
      digests[k] = KeyDigest::Of(keys[first + k], generation);
      snapshot_.id_cache.Prefetch(digests[k]);
    }
    for (size_t k = 0; k < count; ++k) {
      const auto hint =
          snapshot_.id_cache.Find(digests[k], [&](NodeId id) { return id < node_count(); });
      if (hint) __builtin_prefetch(&node(*hint));
    }
    for (size_t k = 0, i = first; k < count; ++k, ++i) {
      ids[i] = snapshot_.id_cache.Find(digests[k], [&](NodeId id) { return is_node_of(i, id); });
      if (ids[i]) continue;
      misses.push_back(i);
      missed_digests.push_back(digests[k]);
    }
  }
  if (misses.empty()) return ids;

  SG_RETURN_IF_ERROR(SearchKeyIndex(
      snapshot_, missed_digests,
      [&](size_t miss, uint64_t id) { return is_node_of(misses[miss], id); },
      [&](size_t miss, NodeId id) {
        ids[misses[miss]] = id;
        snapshot_.id_cache.Insert(missed_digests[miss], id);
      }));
  return ids;
}

absl::StatusOr<std::string> Reader::Key(NodeId id) {
  SG_ASSIGN_OR_RETURN(const std::string_view block, KeyBlock(id));
  SG_ASSIGN_OR_RETURN(const std::string_view key, KeyInBlock(block, id));
  return std::string(key);
}

// In the cache, a block is its size and then its stored bytes.
absl::StatusOr<std::string_view> Reader::KeyBlock(NodeId id) {
  pin_.Renew();
  const NodeTable::Slot& slot = nodes_.key_block(id);
  const std::byte* bytes = pin_.Find(slot.Load());
  const auto cache = [&](size_t, std::optional<std::string_view> value) {
    if (!value) return Damaged("a block of keys is missing");
    const size_t size = value->size();
    const RingCache::Block block = pin_.Allocate(sizeof size + size);
    std::memcpy(block.bytes, &size, sizeof size);
    std::memcpy(block.bytes + sizeof size, value->data(), size);
    if (block.position != 0) slot.Store(block.position);
    bytes = block.bytes;
    return absl::OkStatus();
  };
  if (bytes == nullptr) {
    const std::string key =
        BlockKey(snapshot_.record.generation, BlockKind::kKeys, id / kBlockNodes);
    SG_RETURN_IF_ERROR(snapshot_.Get(Family::kNodes, {&key, 1}, cache));
  }
  return std::string_view(reinterpret_cast<const char*>(bytes + sizeof(size_t)),
                          *reinterpret_cast<const size_t*>(bytes));
}

}  // namespace snapgraph
