#ifndef SNAPGRAPH_SERVER_MODELS_NEAREST_NODES_H_
#define SNAPGRAPH_SERVER_MODELS_NEAREST_NODES_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/memory_budget.h"
#include "server/attributes/node_filter.h"
#include "server/graphs/named_nodes.h"
#include "server/models/models.h"

namespace snapgraph {

struct NearestNodes {
  bool found = false;
  bool newer_than_model = false;
  std::vector<NamedNode> best;  // By falling cosine, then by key.
};

// For each key, the `top` other nodes that the filter passes and that are not hidden. One scan of
// the model serves all keys, and the answers are exact. It adds their size to `memory` as they
// grow.
absl::StatusOr<std::vector<NearestNodes>> FindNearestNodes(const ModelView& model,
                                                           std::span<const std::string_view> keys,
                                                           size_t top, const NodeFilter& filter,
                                                           MemoryReservation& memory,
                                                           const Cancellation& cancellation);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_MODELS_NEAREST_NODES_H_
