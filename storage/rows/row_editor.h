#ifndef SNAPGRAPH_STORAGE_ROWS_ROW_EDITOR_H_
#define SNAPGRAPH_STORAGE_ROWS_ROW_EDITOR_H_

#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "base/memory_budget.h"
#include "base/status.h"
#include "storage/rows/chunks.h"

namespace snapgraph {

// A stored value is in memory as a change, in RocksDB's batch, and in its memtable.
inline constexpr uint64_t kCopiesOfAChange = 3;

// A snapshot's rows with edits on top. It loads only the chunks that are asked about, and writes
// only those that changed. It keeps the degrees in `nodes`, a fork of the snapshot's table.
// One thread at a time, and no calls after one has failed.
class RowEditor {
 public:
  // It adds to `memory` before it loads a chunk.
  RowEditor(const Snapshot& base, NodeTable& nodes, MemoryReservation& memory)
      : base_(base), nodes_(nodes), memory_(memory) {}

  // Loads the short ones among these rows together, which is faster than one by one.
  absl::Status Prefetch(std::span<const RowId> rows);

  // 0 if there is no such edge.
  absl::StatusOr<float> Weight(RowId row, NodeId neighbor);

  // A weight of 0 removes the edge.
  absl::Status Set(RowId row, NodeId neighbor, float weight);

  // Removes all of a row's edges, and returns them.
  absl::StatusOr<DecodedRow> Take(RowId row);

  // Appends what stores the edits. Call it once.
  absl::Status Finish(std::vector<Database::Change>& changes);

 private:
  struct Part : Chunk {
    bool changed = false;
  };

  struct LoadedRow {
    absl::InlinedVector<Part, 1> parts;  // Ascending, with gaps where none was loaded.
    bool changed = false;
  };

  uint32_t BaseDegree(RowId row) const;
  absl::Status ReserveChunk(size_t neighbors);
  absl::StatusOr<Part*> Load(RowId row, NodeId neighbor);
  absl::StatusOr<DecodedRow> Drain(RowId row);

  const Snapshot& base_;
  NodeTable& nodes_;
  MemoryReservation& memory_;
  absl::flat_hash_map<RowId, LoadedRow> rows_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_ROW_EDITOR_H_
