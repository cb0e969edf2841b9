// Reading rows past the cache.

#ifndef SNAPGRAPH_STORAGE_ROWS_CHUNKS_H_
#define SNAPGRAPH_STORAGE_ROWS_CHUNKS_H_

#include <cstddef>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/cancellation.h"
#include "base/status.h"
#include "storage/kv/keys.h"
#include "storage/rows/row_codec.h"
#include "storage/snapshot.h"

namespace snapgraph {

// Above every id.
inline constexpr NodeId kRowEnd = ~NodeId{0};

// The part of a row from `floor` to before `end`.
struct Chunk {
  NodeId floor = 0;
  NodeId end = kRowEnd;
  DecodedRow edges;
};

// The chunk in which `neighbor` is or would be, without the buffered edits. It may be empty.
absl::StatusOr<Chunk> ReadStoredChunk(const Snapshot& snapshot, RowId row, NodeId neighbor);

// The row's first `count` edges to ids of at least `first`, in time that follows its buffered edits
// and not its length.
absl::StatusOr<DecodedRow> ReadEdges(const Snapshot& snapshot, RowId row, NodeId first,
                                     size_t count);

// The row's edge to each of the neighbours. It reads each chunk and the buffered edits only once.
absl::StatusOr<std::vector<EdgeValue>> ReadEdgeValues(const Snapshot& snapshot, RowId row,
                                                      std::span<const NodeId> neighbors,
                                                      const Cancellation& cancellation);

// Visits the row of each id from `first` to before `end`, by one scan. The visitor may change it.
absl::Status ScanRows(const Snapshot& snapshot, Direction direction, NodeId first, NodeId end,
                      absl::FunctionRef<absl::Status(NodeId, DecodedRow&)> visit);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_CHUNKS_H_
