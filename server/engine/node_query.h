// What the node queries share.

#ifndef SNAPGRAPH_SERVER_ENGINE_NODE_QUERY_H_
#define SNAPGRAPH_SERVER_ENGINE_NODE_QUERY_H_

#include <string_view>

#include "absl/status/status.h"
#include "algorithms/pagerank/push_scratch.h"
#include "storage/graph_record.h"

namespace snapgraph {

// The calling thread's scratch, which all its requests reuse.
PushScratch& WorkerScratch();

absl::Status NoSuchNode(const GraphRecord& graph, std::string_view key);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_ENGINE_NODE_QUERY_H_
