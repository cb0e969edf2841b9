// Recommendations and their options, to and from messages.

#ifndef SNAPGRAPH_SERVER_RECOMMEND_RECOMMEND_MESSAGES_H_
#define SNAPGRAPH_SERVER_RECOMMEND_RECOMMEND_MESSAGES_H_

#include "server/recommend/recommendation.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/recommend.pb.h"

namespace snapgraph::handlers {

// Both results refer to the message's text.
absl::StatusOr<RecommendOptions> ConvertRecommendOptions(Engine& engine,
                                                         const v1::RecommendOptions& message);
RecommendQuery ConvertQuery(const v1::RecommendQuery& message);

// RESOURCE_EXHAUSTED if the answer does not fit in one message.
absl::Status FillRecommendation(Recommendation answer, v1::Recommendation& message);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_RECOMMEND_RECOMMEND_MESSAGES_H_
