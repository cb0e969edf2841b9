#include "server/recommend/plan.h"

#include "base/text.h"
#include "server/recommend/trending.h"

namespace snapgraph {

absl::StatusOr<RecommendPlan> RecommendPlan::For(const GraphRecord& graph,
                                                 const RecommendOptions& options) {
  RecommendPlan plan;
  SG_RETURN_IF_ERROR(plan.settings.Apply(graph.settings.recommend));
  SG_RETURN_IF_ERROR(plan.settings.Apply(options.settings));
  SG_ASSIGN_OR_RETURN(plan.kind, FindKind(graph, options.kind));
  plan.visitor_kind = plan.kind == graph.visitor_kind() ? graph.item_kind() : graph.visitor_kind();

  if (options.method == RecommendMethod::kNext) {
    if (graph.edges > 0) SG_RETURN_IF_ERROR(CheckTimed(graph, "the method 'next'"));
    if (options.has_push_options)
      return InvalidArgument(
          "alpha, epsilon and direction are for the method 'pagerank'; leave them out");
    if (graph.kinds.size() < 2) {
      return Error(
          absl::StatusCode::kFailedPrecondition,
          "the method 'next' needs two kinds of node; import graph %s again with --kinds user,item",
          Quoted(graph.name));
    }
  } else if (options.method == RecommendMethod::kPageRank || options.has_push_options ||
             !graph.timed || graph.kinds.size() < 2) {
    return plan;
  }
  if (plan.kind == 0) plan.kind = graph.item_kind();
  plan.next_weights.emplace(plan.settings, graph.event_types);
  return plan;
}

}  // namespace snapgraph
