#ifndef SNAPGRAPH_STORAGE_WHOLE_GRAPH_H_
#define SNAPGRAPH_STORAGE_WHOLE_GRAPH_H_

#include "base/cancellation.h"
#include "base/status.h"
#include "graph/csr_graph.h"
#include "storage/snapshot.h"

namespace snapgraph {

// Reads all of a snapshot into memory, with one sequential scan that leaves the cache to the node
// queries. In a directed graph, a pair of nodes gets the larger weight of its two directions.
// Ids are closed up over vacant ones.
absl::StatusOr<CsrGraph> ReadUndirected(const Snapshot& snapshot, const Cancellation& cancellation);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_WHOLE_GRAPH_H_
