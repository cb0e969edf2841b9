#ifndef SNAPGRAPH_SERVER_SIMILAR_SIMILAR_HANDLERS_H_
#define SNAPGRAPH_SERVER_SIMILAR_SIMILAR_HANDLERS_H_

#include "server/api/work.h"
#include "snapgraph/v1/models.pb.h"

namespace snapgraph::handlers {

absl::StatusOr<Producer<v1::FindNearestNodesResponse>> FindNearestNodes(
    Engine& engine, const v1::FindNearestNodesRequest& request);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_SIMILAR_SIMILAR_HANDLERS_H_
