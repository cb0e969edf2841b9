#include "storage/kv/keys.h"

#define XXH_INLINE_ALL  // A call would cost as much as hashing a short key.
#include <xxhash.h>

#include <algorithm>

namespace snapgraph {
namespace {

template <class... Numbers>
std::string BigEndian(Numbers... numbers) {
  std::string out((sizeof(Numbers) + ...), '\0');
  char* next = out.data();
  const auto append = [&](auto number) {
    for (size_t i = sizeof number; i-- > 0;) {
      *next++ = static_cast<char>(static_cast<uint64_t>(number) >> (8 * i));
    }
  };
  (append(numbers), ...);
  return out;
}

// 0 if the key ends before `offset`.
template <class Number>
Number NumberAt(std::string_view key, size_t offset) {
  key.remove_prefix(std::min(offset, key.size()));
  Number number = 0;
  for (const char byte : key.substr(0, sizeof number))
    number = number << 8 | static_cast<uint8_t>(byte);
  return number;
}

constexpr size_t kNodeOffset = sizeof(GenerationId) + sizeof(Direction);

uint8_t TimeIndexTag(RowId row) { return kDirections.size() + static_cast<uint8_t>(row.direction); }

// It makes later times sort first, and is its own inverse.
int64_t Reversed(int64_t time) { return (int64_t{1} << 47) - time; }

}  // namespace

KeyDigest KeyDigest::Of(std::string_view key, GenerationId generation) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(key.data(), key.size(), generation);
  return {hash.high64, hash.low64};
}

std::string CatalogKey(std::string_view prefix, std::string_view name) {
  return std::string(prefix).append(name);
}

std::string ColumnKey(std::string_view graph, std::string_view column) {
  return CatalogKey(kColumnPrefix, graph).append("/").append(column);
}

KeyRange PrefixRange(std::string_view prefix) {
  KeyRange range{std::string(prefix), std::string(prefix)};
  ++range.end.back();
  return range;
}

KeyRange GenerationRange(GenerationId first, GenerationId end) {
  return {BigEndian(first), BigEndian(end)};
}

std::string BlockKey(GenerationId generation, BlockKind kind, uint32_t block) {
  return BigEndian(generation, kind, block);
}

KeyRange BlockRange(GenerationId generation, BlockKind kind) {
  return PrefixRange(BigEndian(generation, kind));
}

uint32_t BlockOfKey(std::string_view key) { return NumberAt<uint32_t>(key, kNodeOffset); }

std::string IndexKey(GenerationId generation, const KeyDigest& digest) {
  return BigEndian(generation, digest.high, digest.low);
}

std::string BucketKey(GenerationId generation, uint32_t bucket) {
  return BigEndian(generation, bucket);
}

std::string ChunkKey(GenerationId generation, Direction direction, NodeId node, NodeId floor) {
  return floor == 0 ? BigEndian(generation, direction, node)
                    : BigEndian(generation, direction, node, floor);
}

KeyRange RowRange(GenerationId generation, Direction direction, NodeId first, NodeId end) {
  return {ChunkKey(generation, direction, first), ChunkKey(generation, direction, end)};
}

NodeId NodeOfChunkKey(std::string_view key) { return NumberAt<NodeId>(key, kNodeOffset); }

NodeId FloorOfChunkKey(std::string_view key) {
  return NumberAt<NodeId>(key, kNodeOffset + sizeof(NodeId));
}

std::string TimeIndexKey(GenerationId generation, RowId row, const TimelineEntry& entry) {
  return BigEndian(generation, TimeIndexTag(row), row.node, Reversed(entry.stamp.time()),
                   entry.key_hash, entry.neighbor);
}

KeyRange TimeIndexRange(GenerationId generation, RowId row) {
  return {BigEndian(generation, TimeIndexTag(row), row.node),
          BigEndian(generation, TimeIndexTag(row), row.node + 1)};
}

TimelineEntry EntryOfTimeIndexKey(std::string_view key, EventSet events) {
  constexpr size_t kTime = kNodeOffset + sizeof(NodeId);
  return {{Reversed(static_cast<int64_t>(NumberAt<uint64_t>(key, kTime))), events},
          NumberAt<uint64_t>(key, kTime + 8),
          NumberAt<NodeId>(key, kTime + 16)};
}

std::string ReceiptKey(GenerationId generation, uint32_t day, const KeyDigest& request_id) {
  return BigEndian(generation, day, request_id.high, request_id.low);
}

KeyRange ReceiptsBefore(GenerationId generation, uint32_t day) {
  return {BigEndian(generation), BigEndian(generation, day)};
}

std::string LogKey(GenerationId generation, uint64_t position) {
  return BigEndian(generation, position);
}

KeyRange LogRange(GenerationId generation, uint64_t first, uint64_t end) {
  return {LogKey(generation, first), LogKey(generation, end)};
}

std::string JobKey(uint64_t id) { return CatalogKey(kJobPrefix, BigEndian(id)); }

std::string SignatureKey(std::string_view graph, const KeyDigest& topic, uint64_t revision) {
  return SignatureRange(graph).begin + BigEndian(topic.high, topic.low, revision);
}

KeyRange SignatureRange(std::string_view graph) {
  return PrefixRange(CatalogKey("archive/", graph) + "/");
}

uint64_t NumberOfResultKey(std::string_view key) {
  return NumberAt<uint64_t>(key, key.size() - sizeof(uint64_t));
}

}  // namespace snapgraph
