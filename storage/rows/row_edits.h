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

// Sets `edits` to the latest edit of each neighbour of the stored row, in their order.
void CollectEdits(const Revision& revision, RowId row, std::vector<RowEdit>& edits);

// The same, but since the newest version of the row, or of its timeline, that is still cached.
// Returns that version, if there is one.
std::optional<CachedVersion> CollectEditsSinceCached(const Revision& revision, RowId row,
                                                     bool of_timeline, const RingCache::Pin& pin,
                                                     std::vector<RowEdit>& edits);

// Whether one of such edits is of this neighbour.
bool IsEdited(std::span<const RowEdit> edits, NodeId neighbor);

// A popular row is edited between most of its reads, and caching each version would soon push all
// else out of the cache. Until this is true, each reader applies the edits for itself.
inline bool IsWorthCaching(size_t edits, size_t edges) { return 64 * edits >= edges; }

// Sets `out` to `base` with the edits, which are in order and of distinct neighbours.
void ApplyEdits(const Row& base, std::span<const RowEdit> edits, DecodedRow& out);

// Those of such edits whose neighbours are from `first` to before `end`.
std::span<const RowEdit> EditsBetween(std::span<const RowEdit> edits, NodeId first, NodeId end);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_ROW_EDITS_H_
