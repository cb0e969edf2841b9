#ifndef SNAPGRAPH_SERVER_RECOMMEND_REASONS_H_
#define SNAPGRAPH_SERVER_RECOMMEND_REASONS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/recommend/attribution.h"
#include "server/graphs/named_nodes.h"

namespace snapgraph {

struct ReasonsRequest {
  PushHistory push;
  uint64_t push_visits = 0;  // What one pass over it costs.
  std::span<const NamedNode> results;
  size_t count = 1;  // For each result.
  uint64_t max_visits = 0;
};

struct Reasons {
  std::vector<std::vector<NamedNode>> lists;  // For the first results: all, if the work allowed.
  uint64_t edge_visits = 0;
};

// For each of a push's results, the seen nodes that added most to its score, each with its part of
// that score. The seen nodes are the seeds' neighbours of the result's kind, such as a user's
// items. What leaves a seed by any other edge, as from an item in a basket, is the seed's own.
//
// It adds what it takes beside TraceMemory() to `work_memory`, and the lists to `answer_memory`.
absl::StatusOr<Reasons> FindReasons(const ReasonsRequest& request, const NodeTable& nodes,
                                    Reader& reader, MemoryReservation& work_memory,
                                    MemoryReservation& answer_memory,
                                    const Cancellation& cancellation);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_REASONS_H_
