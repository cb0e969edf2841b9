#ifndef SNAPGRAPH_SERVER_COMMUNITIES_COMMUNITY_HANDLERS_H_
#define SNAPGRAPH_SERVER_COMMUNITIES_COMMUNITY_HANDLERS_H_

#include "server/api/work.h"
#include "snapgraph/v1/recommend.pb.h"

namespace snapgraph::handlers {

absl::StatusOr<Work> FindCommunity(Engine& engine, const v1::FindCommunityRequest& request,
                                   v1::Community& reply);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_COMMUNITIES_COMMUNITY_HANDLERS_H_
