#ifndef SNAPGRAPH_SERVER_RECOMMEND_PLAN_H_
#define SNAPGRAPH_SERVER_RECOMMEND_PLAN_H_

#include <optional>

#include "server/recommend/recommendation.h"
#include "storage/graph_record.h"

namespace snapgraph {

// What a request's options come to on one graph.
struct RecommendPlan {
  static absl::StatusOr<RecommendPlan> For(const GraphRecord& graph,
                                           const RecommendOptions& options);

  bool is_next() const { return next_weights.has_value(); }

  RecommendSettings settings;
  KindId kind = 0;          // Of the results; 0 for all.
  KindId visitor_kind = 0;  // Those who visit that kind, if the graph has two kinds or more.
  std::optional<NextItemWeights> next_weights;  // Only for the next-item method.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_PLAN_H_
