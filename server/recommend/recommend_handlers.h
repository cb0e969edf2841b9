#ifndef SNAPGRAPH_SERVER_RECOMMEND_RECOMMEND_HANDLERS_H_
#define SNAPGRAPH_SERVER_RECOMMEND_RECOMMEND_HANDLERS_H_

#include "server/api/work.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/graphs.pb.h"
#include "snapgraph/v1/recommend.pb.h"

namespace snapgraph::handlers {

absl::StatusOr<Work> Recommend(Engine& engine, const v1::RecommendRequest& request,
                               v1::RecommendResponse& reply);
absl::StatusOr<Producer<v1::Recommendations>> BatchRecommend(
    Engine& engine, const v1::BatchRecommendRequest& request);
absl::StatusOr<Work> Trending(Engine& engine, const v1::TrendingRequest& request,
                              v1::TrendingResponse& reply);
Work ConfigureGraph(Engine& engine, const v1::ConfigureGraphRequest& request, v1::Graph& reply);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_RECOMMEND_RECOMMEND_HANDLERS_H_
