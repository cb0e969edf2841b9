#include "storage/reader.h"

#include <cstring>

#include "storage/bytes.h"
#include "storage/cached_row.h"
#include "storage/keys.h"
#include "storage/node_blocks.h"

namespace snapgraph {

absl::Status Reader::ReadRows(std::span<const NodeId> nodes, std::span<Row> rows) {
  pin_.Renew();
  misses_.clear();
  for (const NodeId id : nodes) __builtin_prefetch(&nodes_.row(id));
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (const std::optional<Row> row = FindCachedRow(pin_, nodes_, nodes[i])) {
      rows[i] = *row;
    } else {
      misses_.push_back(i);
    }
  }
  pin_.Count(nodes.size() - misses_.size(), misses_.size());
  return misses_.empty() ? absl::OkStatus() : FetchMisses(nodes, rows);
}

absl::Status Reader::FetchMisses(std::span<const NodeId> nodes, std::span<Row> rows) {
  std::vector<std::string> keys;
  keys.reserve(misses_.size());
  for (const size_t i : misses_) {
    keys.push_back(ChunkKey(snapshot_.record.generation, Direction::kOut, nodes[i]));
  }
  return snapshot_.view->Get(
      Family::kRows, keys, [&](size_t miss, std::optional<std::string_view> chunk) -> absl::Status {
        SG_ASSIGN_OR_RETURN(rows[misses_[miss]], FetchRest(nodes[misses_[miss]], chunk));
        return absl::OkStatus();
      });
}

absl::StatusOr<Row> Reader::FetchRest(NodeId id, std::optional<std::string_view> first_chunk) {
  const uint32_t degree = node(id).degree;
  decoded_.Clear();
  const auto decode = [&](std::string_view /*key*/, std::string_view chunk) {
    return DecodeChunk(id, node_count(), chunk, decoded_);
  };
  if (first_chunk) SG_RETURN_IF_ERROR(decode({}, *first_chunk));
  if (decoded_.neighbors.size() < degree) {
    const GenerationId generation = snapshot_.record.generation;
    const KeyRange rest{ChunkKey(generation, Direction::kOut, id, 1),
                        ChunkKey(generation, Direction::kOut, id + 1)};
    SG_RETURN_IF_ERROR(snapshot_.view->Scan(Family::kRows, rest, decode));
  }
  if (decoded_.neighbors.size() != degree) return Damaged("a row disagrees with its degree");
  return CacheRow(pin_, nodes_, id, decoded_);
}

absl::StatusOr<std::optional<NodeId>> Reader::Find(std::string_view key) const {
  SG_ASSIGN_OR_RETURN(const std::vector<std::optional<NodeId>> ids, FindAll({&key, 1}));
  return ids[0];
}

absl::StatusOr<std::vector<std::optional<NodeId>>> Reader::FindAll(
    std::span<const std::string_view> keys) const {
  const GenerationId generation = snapshot_.record.generation;
  const auto is_node_of = [&](size_t i, uint64_t id) {
    return id < node_count() && node(static_cast<NodeId>(id)).key_hash == HashKey(keys[i]) &&
           !nodes_.vacant(static_cast<NodeId>(id));
  };
  std::vector<std::optional<NodeId>> ids(keys.size());
  std::vector<std::pair<size_t, KeyDigest>> misses;
  std::vector<std::string> index_keys;
  for (size_t i = 0; i < keys.size(); ++i) {
    const KeyDigest digest = KeyDigest::Of(keys[i], generation);
    ids[i] = snapshot_.id_cache.Find(digest, [&](NodeId id) { return is_node_of(i, id); });
    if (ids[i]) continue;
    misses.emplace_back(i, digest);
    index_keys.push_back(IndexKey(generation, digest));
  }
  if (misses.empty()) return ids;

  const auto note = [&](size_t miss, std::optional<std::string_view> value) {
    if (!value) return absl::OkStatus();
    const auto& [i, digest] = misses[miss];
    const uint64_t id = ByteReader(*value).Varint();
    if (!is_node_of(i, id)) return Damaged("the index names the wrong node");
    ids[i] = static_cast<NodeId>(id);
    snapshot_.id_cache.Insert(digest, static_cast<NodeId>(id));
    return absl::OkStatus();
  };
  SG_RETURN_IF_ERROR(snapshot_.view->Get(Family::kIndex, index_keys, note));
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
    SG_RETURN_IF_ERROR(snapshot_.view->Get(Family::kNodes, {&key, 1}, cache));
  }
  return std::string_view(reinterpret_cast<const char*>(bytes + sizeof(size_t)),
                          *reinterpret_cast<const size_t*>(bytes));
}

}  // namespace snapgraph
