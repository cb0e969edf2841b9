#ifndef SNAPGRAPH_STORAGE_SNAPSHOT_H_
#define SNAPGRAPH_STORAGE_SNAPSHOT_H_

#include <memory>

#include "storage/database.h"
#include "storage/generation.h"
#include "storage/graph_record.h"
#include "storage/id_cache.h"
#include "storage/node_table.h"
#include "storage/ring_cache.h"

namespace snapgraph {

// One revision of one graph. It never changes, and it stays readable for as long as it is held,
// whatever is written, replaced or dropped meanwhile. Read it with a Reader or ReadUndirected().
// Thread-safe. It must not outlive its store.
struct Snapshot {
  GraphRecord record;
  NodeTable nodes;
  std::shared_ptr<Generation> generation;
  std::shared_ptr<const Database::View> view;
  RingCache& row_cache;
  IdCache& id_cache;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_SNAPSHOT_H_
