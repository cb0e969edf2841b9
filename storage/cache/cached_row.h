// A row as it lies in the cache. With kStampedRow in its position, it starts with its stamps. Then
// come its neighbours, or, with kWeightedRow, its strength, its neighbours and their weights. The
// row for a walk of kIn or kBoth has its length before that, in 8 bytes.

#ifndef SNAPGRAPH_STORAGE_CACHE_CACHED_ROW_H_
#define SNAPGRAPH_STORAGE_CACHE_CACHED_ROW_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "graph/row.h"
#include "storage/cache/ring_cache.h"
#include "storage/nodes/node_table.h"
#include "storage/rows/row_codec.h"

namespace snapgraph {

inline constexpr RingCache::Position kWeightedRow = 1;
inline constexpr RingCache::Position kStampedRow = 2;
inline constexpr RingCache::Position kRowFlags = kWeightedRow | kStampedRow;

[[gnu::always_inline]] inline Row RowAt(const std::byte* bytes, uint32_t degree,
                                        RingCache::Position flags) {
  const EdgeStamp* stamps = nullptr;
  if ((flags & kStampedRow) != 0) {
    stamps = reinterpret_cast<const EdgeStamp*>(bytes);
    bytes += sizeof(EdgeStamp) * degree;
  }
  if ((flags & kWeightedRow) == 0) {
    return {{reinterpret_cast<const NodeId*>(bytes), degree},
            nullptr,
            static_cast<double>(degree),
            stamps};
  }
  const auto* neighbors = reinterpret_cast<const NodeId*>(bytes + sizeof(double));
  return {{neighbors, degree},
          reinterpret_cast<const float*>(neighbors + degree),
          *reinterpret_cast<const double*>(bytes),
          stamps};
}

// Absent on a miss. The row is valid until the pin is renewed.
[[gnu::always_inline]] inline std::optional<Row> FindCachedRow(const RingCache::Pin& pin,
                                                               RingCache::Position position,
                                                               uint32_t degree) {
  if (const std::byte* bytes = pin.Find(position & ~kRowFlags)) {
    return RowAt(bytes, degree, position);
  }
  return degree == 0 ? std::optional(Row{}) : std::nullopt;
}

[[gnu::always_inline]] inline std::optional<Row> FindCachedRow(const RingCache::Pin& pin,
                                                               const NodeTable& nodes, NodeId id) {
  return FindCachedRow(pin, nodes.row(id).Load(), nodes.info(id).degree);
}

// `row` is all of the node's out-edges, and not empty. The result is valid until the pin is
// renewed.
Row CacheRow(RingCache::Pin& pin, const NodeTable& nodes, NodeId id, const DecodedRow& row);
// A copy that lasts as long, and takes no room in the cache.
Row LendRow(RingCache::Pin& pin, const DecodedRow& row);

// Finding and caching for a walk of kIn or kBoth.
std::optional<Row> FindWalkRow(const RingCache::Pin& pin, const NodeTable::Slot& slot);
Row CacheWalkRow(RingCache::Pin& pin, const NodeTable::Slot& slot, const DecodedRow& row);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_CACHE_CACHED_ROW_H_
