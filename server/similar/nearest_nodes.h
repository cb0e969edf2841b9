#ifndef SNAPGRAPH_SERVER_SIMILAR_NEAREST_NODES_H_
#define SNAPGRAPH_SERVER_SIMILAR_NEAREST_NODES_H_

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

// For each key, the `top` other nodes that the filter passes and that are not hidden.
struct NearestQuery {
  std::span<const std::string_view> keys;
  size_t top = 0;
  size_t candidates = 0;  // For an approximate search; at least `top`.
  const NodeFilter& filter;
  MemoryReservation& memory;  // The answers' size is added to it as they grow.
  const Cancellation& cancellation;
};

// The keys' own vectors, and an answer for each that says only whether it has one.
absl::StatusOr<NodeVectors> LookUpQueries(const ModelView& model, const NearestQuery& query,
                                          std::vector<NearestNodes>& answers);

// Exact. One scan of the model serves all keys.
absl::StatusOr<std::vector<NearestNodes>> ScanForNearest(const ModelView& model,
                                                         const NearestQuery& query);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_SIMILAR_NEAREST_NODES_H_
