#ifndef SNAPGRAPH_STORAGE_SNAPSHOT_H_
#define SNAPGRAPH_STORAGE_SNAPSHOT_H_

#include <memory>

#include "storage/cache/id_cache.h"
#include "storage/cache/ring_cache.h"
#include "storage/commit/generations.h"
#include "storage/graph_record.h"
#include "storage/kv/database.h"
#include "storage/nodes/node_table.h"

namespace snapgraph {

// The part of one revision that is in memory.
struct Revision {
  GraphRecord record;
  NodeTable nodes;
  std::shared_ptr<Generation> generation;
  absl::Status status;  // Not OK if the nodes could not be read; they are then missing.
};

// One revision of one graph. It never changes, and it stays readable for as long as it is held,
// whatever is written, replaced or dropped meanwhile. Read it with a Reader or StoredRows.
// Thread-safe. It must not outlive its store.
struct Snapshot {
  // Released last: a purge takes the end of a view to mean that its generation was let go too.
  std::shared_ptr<const Database::View> view;
  std::shared_ptr<const Revision> revision;
  RingCache& row_cache;
  IdCache& id_cache;
  uint64_t revision_floor = 0;  // The next revision is above it; see Catalog::RevisionAfter().
  const GraphRecord& record = revision->record;
  const NodeTable& nodes = revision->nodes;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_SNAPSHOT_H_
