#include "storage/reader.h"

#include <cstring>

#include "storage/bytes.h"
#include "storage/keys.h"
#include "storage/node_blocks.h"

namespace snapgraph {
namespace {

// A cached row is its neighbours, or, with this flag in its position, its strength, its neighbours
// and their weights. A cached block of keys is its size and its stored bytes.
constexpr RingCache::Position kWeighted = 1;

Row RowAt(const std::byte* bytes, uint32_t degree, bool weighted) {
  if (!weighted) {
    return {{reinterpret_cast<const NodeId*>(bytes), degree}, nullptr, static_cast<double>(degree)};
  }
  const auto* neighbors = reinterpret_cast<const NodeId*>(bytes + sizeof(double));
  return {{neighbors, degree},
          reinterpret_cast<const float*>(neighbors + degree),
          *reinterpret_cast<const double*>(bytes)};
}

template <class T>
std::byte* Put(std::span<const T> items, std::byte* out) {
  std::memcpy(out, items.data(), items.size_bytes());
  return out + items.size_bytes();
}

}  // namespace

absl::Status Reader::ReadRows(std::span<const NodeId> nodes, std::span<Row> rows) {
  pin_.Renew();
  misses_.clear();
  const NodeTable& table = snapshot_.nodes;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const uint32_t degree = table.info(nodes[i]).degree;
    const RingCache::Position position = table.row(nodes[i]).Load();
    if (const std::byte* bytes = pin_.Find(position & ~kWeighted)) {
      rows[i] = RowAt(bytes, degree, (position & kWeighted) != 0);
    } else if (degree == 0) {
      rows[i] = {};
    } else {
      misses_.push_back(i);
    }
  }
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
        SG_ASSIGN_OR_RETURN(rows[misses_[miss]], CacheRow(nodes[misses_[miss]], chunk));
        return absl::OkStatus();
      });
}

absl::StatusOr<Row> Reader::CacheRow(NodeId id, std::optional<std::string_view> first_chunk) {
  const uint32_t degree = node(id).degree;
  decoded_.Clear();
  if (first_chunk) SG_RETURN_IF_ERROR(DecodeChunk(id, node_count(), *first_chunk, decoded_));
  if (decoded_.neighbors.size() < degree) {
    const GenerationId generation = snapshot_.record.generation;
    const KeyRange rest{ChunkKey(generation, Direction::kOut, id, 1),
                        ChunkKey(generation, Direction::kOut, id + 1)};
    SG_RETURN_IF_ERROR(snapshot_.view->Scan(Family::kRows, rest,
                                            [&](std::string_view /*key*/, std::string_view chunk) {
                                              return DecodeChunk(id, node_count(), chunk, decoded_);
                                            }));
  }
  if (decoded_.neighbors.size() != degree) return Damaged("a row disagrees with its degree");

  const bool weighted = !decoded_.weights.empty();
  const RingCache::Block block =
      pin_.Allocate(weighted ? sizeof(double) + degree * (sizeof(NodeId) + sizeof(float))
                             : degree * sizeof(NodeId));
  if (weighted) {
    const double strength = Strength(decoded_.weights);
    Put<float>(decoded_.weights,
               Put<NodeId>(decoded_.neighbors, Put<double>({&strength, 1}, block.bytes)));
  } else {
    Put<NodeId>(decoded_.neighbors, block.bytes);
  }
  if (block.position != 0)
    snapshot_.nodes.row(id).Store(block.position | (weighted ? kWeighted : 0));
  return RowAt(block.bytes, degree, weighted);
}

absl::StatusOr<std::optional<NodeId>> Reader::Find(std::string_view key) const {
  const GenerationId generation = snapshot_.record.generation;
  const KeyDigest digest = KeyDigest::Of(key, generation);
  const uint64_t key_hash = HashKey(key);
  const auto is_the_node = [&](uint64_t id) {
    return id < node_count() && node(static_cast<NodeId>(id)).key_hash == key_hash;
  };
  std::optional<NodeId> found = snapshot_.id_cache.Find(digest, is_the_node);
  if (found) return found;

  const std::string index_key = IndexKey(generation, digest);
  SG_RETURN_IF_ERROR(snapshot_.view->Get(Family::kIndex, {&index_key, 1},
                                         [&](size_t, std::optional<std::string_view> value) {
                                           if (!value) return absl::OkStatus();
                                           const uint64_t id = ByteReader(*value).Varint();
                                           if (!is_the_node(id))
                                             return Damaged("the index names the wrong node");
                                           found = static_cast<NodeId>(id);
                                           snapshot_.id_cache.Insert(digest, *found);
                                           return absl::OkStatus();
                                         }));
  return found;
}

absl::StatusOr<std::string> Reader::Key(NodeId id) {
  pin_.Renew();
  const NodeTable::Slot& slot = snapshot_.nodes.key_block(id);
  const std::byte* bytes = pin_.Find(slot.Load());
  if (bytes == nullptr) {
    const std::string block_key =
        BlockKey(snapshot_.record.generation, BlockKind::kKeys, id / kBlockNodes);
    SG_RETURN_IF_ERROR(snapshot_.view->Get(
        Family::kNodes, {&block_key, 1}, [&](size_t, std::optional<std::string_view> value) {
          if (!value) return Damaged("a block of keys is missing");
          const size_t size = value->size();
          const RingCache::Block block = pin_.Allocate(sizeof size + size);
          Put<char>(*value, Put<size_t>({&size, 1}, block.bytes));
          if (block.position != 0) slot.Store(block.position);
          bytes = block.bytes;
          return absl::OkStatus();
        }));
  }
  const std::string_view block(reinterpret_cast<const char*>(bytes + sizeof(size_t)),
                               *reinterpret_cast<const size_t*>(bytes));
  SG_ASSIGN_OR_RETURN(const std::string_view key, KeyInBlock(block, id));
  return std::string(key);
}

}  // namespace snapgraph
