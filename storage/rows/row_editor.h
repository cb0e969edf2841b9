#ifndef SNAPGRAPH_STORAGE_ROWS_ROW_EDITOR_H_
#define SNAPGRAPH_STORAGE_ROWS_ROW_EDITOR_H_

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/status.h"
#include "graph/edge.h"
#include "storage/rows/row_codec.h"
#include "storage/snapshot.h"

namespace snapgraph {

// A pair of nodes, as an edge or as a dismissal.
struct EdgeId {
  NodeId source = 0;
  NodeId target = 0;
  bool is_dismissal = false;
};

// An edge that was changed, and the value that it had.
using EdgeUndo = std::pair<EdgeId, EdgeValue>;

// Changes the edges of a revision that is being made: their rows at both ends, through its active
// buffer, and the degrees and heats in its node table. It reads no stored row to change it.
//
// It pins the cache, so do not keep it idle. One thread at a time.
class RowEditor {
 public:
  // `snapshot` shows `next`, which has an active buffer. It appends each change to `undo`.
  RowEditor(const Snapshot& snapshot, Revision& next, std::vector<EdgeUndo>& undo)
      : snapshot_(snapshot),
        next_(next),
        log_(next.active.buffer->edits()),
        undo_(undo),
        pin_(snapshot.row_cache) {}

  // Loads what Value() will need for these edges together, which is faster than one by one.
  absl::Status Prefetch(std::span<const EdgeId> edges);

  absl::StatusOr<EdgeValue> Value(EdgeId edge);

  // `before` is the edge's present value. No time may be after the record's latest.
  void Set(EdgeId edge, EdgeValue before, EdgeValue after);

  // Takes back the edits of a revision that will not be committed. Readers may be passing over
  // them, so they stay in the log, and further edits restore the values.
  static void Undo(std::span<const EdgeUndo> undo, const Revision& next);

 private:
  // A row that holds an edge, and the edge's other end.
  struct End {
    RowId row;
    NodeId neighbor = 0;
  };

  static std::array<End, 2> EndsOf(const GraphRecord& graph, EdgeId edge);
  uint32_t Degree(RowId row) const { return next_.nodes.degree(row.node, row.direction); }
  End CheaperEnd(EdgeId edge) const;
  bool CanCache(RowId row) const;
  void SetAt(End end, EdgeValue before, EdgeValue after);

  const Snapshot& snapshot_;
  Revision& next_;
  EditLog& log_;
  std::vector<EdgeUndo>& undo_;
  RingCache::Pin pin_;
  DecodedRow edited_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_ROW_EDITOR_H_
