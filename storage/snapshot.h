#ifndef SNAPGRAPH_STORAGE_SNAPSHOT_H_
#define SNAPGRAPH_STORAGE_SNAPSHOT_H_

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/kind_set.h"
#include "graph/timeline.h"
#include "storage/attributes/attribute_table.h"
#include "storage/buffer/write_buffer.h"
#include "storage/cache/id_cache.h"
#include "storage/cache/ring_cache.h"
#include "storage/columns/node_column.h"
#include "storage/graph_record.h"
#include "storage/kv/database.h"
#include "storage/kv/generations.h"
#include "storage/nodes/node_table.h"

namespace snapgraph {

// A write buffer as one revision sees it.
struct BufferedWrites {
  std::shared_ptr<WriteBuffer> buffer;  // May be null.
  uint32_t edits = 0;                   // The size of its log of edits then.
};

// The trends of sets of kinds at one revision, once a reader has worked it out.
struct TrendMemo {
  std::mutex mutex;
  std::vector<std::pair<KindSet, std::shared_ptr<const Trend>>> by_kinds;
};

// The part of one revision that is in memory.
struct Revision {
  // A copy to make the next one of. This one must outlive the copy's changes.
  Revision Fork() const;

  // Null if there is no such column.
  std::shared_ptr<const NodeColumn> FindColumn(std::string_view name) const;

  std::array<const BufferedWrites*, 2> newest_first() const { return {&active, &frozen}; }
  bool is_buffered() const { return active.buffer || frozen.buffer; }

  GraphRecord record;
  NodeTable nodes;
  std::shared_ptr<Generation> generation;
  std::shared_ptr<Generation> receipts;
  MemoryBudget::Lease overhead;  // For what a graph takes whatever its size.
  std::vector<std::shared_ptr<const NodeColumn>> columns;  // In order of name.
  BufferedWrites active;                                   // Takes new batches.
  BufferedWrites frozen;                                   // Is being written back.
  absl::Status status;  // Not OK if the nodes or the log could not be read.
  AttributeTable attributes;
  std::unique_ptr<TrendMemo> trends = std::make_unique<TrendMemo>();
};

// One revision of one graph. It never changes, and it stays readable for as long as it is held,
// whatever is written, replaced or dropped meanwhile. Read it with a Reader or StoredRows.
// Thread-safe. It must not outlive its store.
struct Snapshot {
  // As a view's, with the buffered changes. Rows are read through storage/rows/ instead.
  absl::Status Get(Family family, std::span<const std::string> keys,
                   Database::View::ValueVisitor visit) const;

  // The same, but it misses the keys that only a buffer has.
  absl::Status ScanStored(Family family, const KeyRange& range,
                          Database::View::EntryVisitor visit) const;

  // It has all that is in neither buffer, and nothing that is newer than the revision. It is
  // released last, because a purge takes the end of a view to mean that its generation was let go
  // too.
  std::shared_ptr<const Database::View> view;
  std::shared_ptr<const Revision> revision;
  RingCache& row_cache;
  IdCache& id_cache;
  const GraphRecord& record = revision->record;
  const NodeTable& nodes = revision->nodes;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_SNAPSHOT_H_
