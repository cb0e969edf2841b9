// Reading the edits to rows that are not yet written back.

#ifndef SNAPGRAPH_STORAGE_ROWS_ROW_EDITS_H_
#define SNAPGRAPH_STORAGE_ROWS_ROW_EDITS_H_

#include <optional>
#include <span>
#include <vector>

#include "graph/row.h"
#include "storage/cache/ring_cache.h"
#include "storage/rows/row_codec.h"
#include "storage/snapshot.h"

namespace snapgraph {

// As EditLog::Walk(), through both of a revision's buffers.
template <class Visit>
void WalkEdits(const Revision& revision, RowId row, Visit visit) {
  for (const BufferedWrites* writes : revision.newest_first()) {
    if (writes->buffer && !writes->buffer->edits().Walk(row, writes->edits, visit)) return;
  }
}

// May be true for a row that only a later revision has edited.
bool MayHaveEdits(const Revision& revision, RowId row);

// Sets `edits` to the row's latest edit of each neighbour, in their order. With a pin, it stops at
// a version of the row that is still cached, and returns that. Otherwise the edits are those to the
// stored row.
std::optional<Row> CollectEdits(const Revision& revision, RowId row, const RingCache::Pin* pin,
                                std::vector<RowEdit>& edits);

// Sets `out` to `base` with the edits, which are in order and of distinct neighbours.
void ApplyEdits(const Row& base, std::span<const RowEdit> edits, DecodedRow& out);

// Those of such edits whose neighbours are from `first` to before `end`.
std::span<const RowEdit> EditsBetween(std::span<const RowEdit> edits, NodeId first, NodeId end);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_ROW_EDITS_H_
