// Reading part of a row, past the cache.

#ifndef SNAPGRAPH_STORAGE_ROWS_CHUNKS_H_
#define SNAPGRAPH_STORAGE_ROWS_CHUNKS_H_

#include <compare>
#include <cstdint>
#include <utility>

#include "base/status.h"
#include "storage/kv/keys.h"
#include "storage/rows/row_codec.h"
#include "storage/snapshot.h"

namespace snapgraph {

// An undirected graph has out-rows only.
struct RowId {
  auto operator<=>(const RowId&) const = default;

  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const RowId& id) {
    return Hash::combine(std::move(hash), id.direction, id.node);
  }

  Direction direction = Direction::kOut;
  NodeId node = 0;
};

// Above every id.
inline constexpr NodeId kRowEnd = ~NodeId{0};

// The part of a row from `floor` to before `end`.
struct Chunk {
  NodeId floor = 0;
  NodeId end = kRowEnd;
  DecodedRow edges;
};

// The chunk in which `neighbor` is or would be. It may be empty.
absl::StatusOr<Chunk> ReadChunk(const Snapshot& snapshot, RowId row, NodeId neighbor);

// The row's first `count` edges to ids of at least `first`, in time that ignores the row's length.
absl::StatusOr<DecodedRow> ReadEdges(const Snapshot& snapshot, RowId row, NodeId first,
                                     size_t count);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_CHUNKS_H_
