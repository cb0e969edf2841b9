#ifndef SNAPGRAPH_SERVER_SIMILAR_LIVE_SEARCH_H_
#define SNAPGRAPH_SERVER_SIMILAR_LIVE_SEARCH_H_

#include <vector>

#include "server/embed/vector_cache.h"
#include "server/similar/nearest_nodes.h"

namespace snapgraph {

// By SnapEmbed's vectors. A node's candidates are those that its own push reaches with the highest
// PageRank over the root of their degree; those are embedded, and ranked by cosine.
absl::StatusOr<std::vector<NearestNodes>> FindNearestLive(VectorCache& vectors,
                                                          const NearestQuery& query,
                                                          WorkerPool& pool);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_SIMILAR_LIVE_SEARCH_H_
