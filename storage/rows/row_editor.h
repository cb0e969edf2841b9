#ifndef SNAPGRAPH_STORAGE_ROWS_ROW_EDITOR_H_
#define SNAPGRAPH_STORAGE_ROWS_ROW_EDITOR_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/status.h"
#include "graph/csr_graph.h"
#include "storage/rows/row_codec.h"
#include "storage/snapshot.h"

namespace snapgraph {

// Changes the edges of a revision that is being made: their rows at both ends, through its active
// buffer, and the degrees in its node table. It reads no stored row to change it.
//
// It pins the cache, so do not keep it idle. One thread at a time.
class RowEditor {
 public:
  // `snapshot` shows `next`, which has an active buffer. It appends each changed edge to `undo`,
  // with the weight that it had.
  RowEditor(const Snapshot& snapshot, Revision& next, std::vector<Edge>& undo)
      : snapshot_(snapshot),
        next_(next),
        log_(next.active.buffer->edits()),
        undo_(undo),
        pin_(snapshot.row_cache) {}

  // Loads what Weight() will need for these edges together, which is faster than one by one.
  absl::Status Prefetch(std::span<const Edge> edges);

  // 0 if there is no such edge.
  absl::StatusOr<float> Weight(NodeId source, NodeId target);

  // `before` has the edge's present weight. A `weight` of 0 removes it.
  void Set(const Edge& before, float weight);

  // Takes back the edits of a revision that will not be committed. Readers may be passing over
  // them, so they stay in the log, and further edits restore the weights.
  static void Undo(std::span<const Edge> undo, const Revision& next);

 private:
  // A row that holds an edge, and the edge's other end.
  struct End {
    RowId row;
    NodeId neighbor = 0;
  };

  static End TargetEnd(const GraphRecord& graph, NodeId source, NodeId target);
  uint32_t Degree(RowId row) const { return next_.nodes.degree(row.node, row.direction); }
  End CheaperEnd(NodeId source, NodeId target) const;
  bool CanCache(RowId row) const;
  void SetAt(End end, float before, float after);

  const Snapshot& snapshot_;
  Revision& next_;
  EditLog& log_;
  std::vector<Edge>& undo_;
  RingCache::Pin pin_;
  DecodedRow edited_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_ROW_EDITOR_H_
