#include "server/engine/node_query.h"

#include "base/status.h"
#include "base/text.h"

namespace snapgraph {

PushScratch& WorkerScratch() {
  thread_local PushScratch scratch;
  return scratch;
}

absl::Status NoSuchNode(const GraphRecord& graph, std::string_view key) {
  std::string remedy = "check its spelling, since keys must match exactly";
  if (!graph.kinds.empty() && graph.KindOfKey(key) == 0) {
    remedy = "put its kind first, as in " + Quoted(graph.kinds[0].name + ":" + std::string(key));
  }
  return Error(absl::StatusCode::kNotFound, "graph %s has no node %s; %s", Quoted(graph.name),
               Quoted(key), remedy);
}

}  // namespace snapgraph
