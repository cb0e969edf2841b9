// The database's keys; docs/storage.md has the layout. Numbers are big-endian, so keys sort by
// them. RocksDB copies keys into its manifest and indexes, so no key holds a node's text.

#ifndef SNAPGRAPH_STORAGE_KV_KEYS_H_
#define SNAPGRAPH_STORAGE_KV_KEYS_H_

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "graph/node.h"
#include "graph/timeline.h"
#include "storage/kv/database.h"

namespace snapgraph {

// Each import writes under a fresh generation, which makes a replace or a drop one catalog write.
using GenerationId = uint64_t;

// Which of a node's rows is meant. The third holds its dismissals, each at both of its ends.
enum class Direction : char { kOut, kIn, kDismissed };
inline constexpr std::array kDirections = {Direction::kOut, Direction::kIn, Direction::kDismissed};
// A block of attributes is one node's, and is numbered by its id.
enum class BlockKind : char { kKeys, kDegrees, kHeat, kAttributes };

// An undirected graph has out-rows only.
struct RowId {
  auto operator<=>(const RowId&) const = default;

  Direction direction = Direction::kOut;
  NodeId node = 0;
};

// A node's key as the index knows it: 128 bits of XXH3, seeded with the generation.
struct KeyDigest {
  static KeyDigest Of(std::string_view key, GenerationId generation);
  auto operator<=>(const KeyDigest&) const = default;

  struct Hash {
    size_t operator()(const KeyDigest& digest) const { return digest.low; }
  };

  uint64_t high = 0;
  uint64_t low = 0;
};

// Family::kCatalog. A graph's name follows each prefix.
inline constexpr std::string_view kFormatKey = "format";
inline constexpr std::string_view kNextGenerationKey = "generation";
inline constexpr std::string_view kIdentityKey = "identity";
inline constexpr std::string_view kMembershipKey = "membership";
inline constexpr std::string_view kRevisionFloorKey = "floor";
inline constexpr std::string_view kInheritedBackupKey = "inherited";
inline constexpr std::string_view kGraphPrefix = "graph/";
inline constexpr std::string_view kDroppedPrefix = "dropped/";
inline constexpr std::string_view kColumnPrefix = "sheet/";  // Then a slash and the column's name.
std::string CatalogKey(std::string_view prefix, std::string_view name);
std::string ColumnKey(std::string_view graph, std::string_view column);
KeyRange PrefixRange(std::string_view prefix);

// Every graph family. The range holds the generations from `first` to before `end`.
KeyRange GenerationRange(GenerationId first, GenerationId end);

// Family::kNodes.
std::string BlockKey(GenerationId generation, BlockKind kind, uint32_t block);
KeyRange BlockRange(GenerationId generation, BlockKind kind);
uint32_t BlockOfKey(std::string_view key);

// Family::kIndex, for a graph's ids and for a column's rows.
std::string IndexKey(GenerationId generation, const KeyDigest& digest);
std::string BucketKey(GenerationId generation, uint32_t bucket);

// Family::kRows. A chunk holds the neighbours from its `floor` up to the next chunk's. A row's
// first chunk has floor 0, so it can be fetched without a search.
std::string ChunkKey(GenerationId generation, Direction direction, NodeId node, NodeId floor = 0);
KeyRange RowRange(GenerationId generation, Direction direction, NodeId first, NodeId end);
NodeId NodeOfChunkKey(std::string_view key);
NodeId FloorOfChunkKey(std::string_view key);

// Family::kRows, after all chunks. The time index has a key for each edge of a timed row of more
// than one chunk, in the order of a timeline. The key holds the entry, but for its events.
std::string TimeIndexKey(GenerationId generation, RowId row, const TimelineEntry& entry);
KeyRange TimeIndexRange(GenerationId generation, RowId row);
TimelineEntry EntryOfTimeIndexKey(std::string_view key, EventSet events);

// Family::kReceipts. Days count from 1970.
std::string ReceiptKey(GenerationId generation, uint32_t day, const KeyDigest& request_id);
KeyRange ReceiptsBefore(GenerationId generation, uint32_t day);

// Family::kLog. The range holds the entries from `first` to before `end`.
std::string LogKey(GenerationId generation, uint64_t position);
KeyRange LogRange(GenerationId generation, uint64_t first, uint64_t end = ~uint64_t{0});

// Family::kResults. Each key ends with its number.
inline constexpr std::string_view kJobPrefix = "job/";
std::string JobKey(uint64_t id);
std::string SignatureKey(std::string_view graph, const KeyDigest& topic, uint64_t revision);
KeyRange SignatureRange(std::string_view graph);
uint64_t NumberOfResultKey(std::string_view key);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_KV_KEYS_H_
