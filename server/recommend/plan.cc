#include "server/recommend/plan.h"

#include "base/text.h"

namespace snapgraph {

KindSet ItemKinds(const GraphRecord& graph, const NodeFilter& filter) {
  if (!filter.kinds().is_all()) return filter.kinds();
  const Condition* const condition = filter.condition();
  if (condition == nullptr || !condition->TestsKinds()) return KindSet(graph.item_kind());
  KindSet kinds;
  for (size_t i = 1; i <= graph.kinds.size(); ++i) {
    const auto kind = static_cast<KindId>(i);
    if (kind != graph.visitor_kind() && condition->MayMatchKind(kind)) kinds.Add(kind);
  }
  return kinds.is_all() ? KindSet(graph.visitor_kind()) : kinds;
}

absl::Status CheckTimed(const GraphRecord& graph, std::string_view what) {
  if (graph.timed) return absl::OkStatus();
  return Error(absl::StatusCode::kFailedPrecondition,
               "%s needs times, and graph %s has none; import its log again with --time", what,
               Quoted(graph.name));
}

absl::StatusOr<RecommendPlan> RecommendPlan::For(const Snapshot& snapshot,
                                                 const RecommendOptions& options) {
  const GraphRecord& graph = snapshot.record;
  SG_ASSIGN_OR_RETURN(ListPlan list, ListPlan::For(snapshot, options.list));
  RecommendPlan plan{std::move(list)};
  SG_RETURN_IF_ERROR(plan.settings.Apply(graph.settings.recommend));
  SG_RETURN_IF_ERROR(plan.settings.Apply(options.settings));
  plan.kinds = plan.list.filter.kinds();
  const KindSet items = ItemKinds(graph, plan.list.filter);
  plan.visitor_kind =
      items.only() == graph.visitor_kind() ? graph.item_kind() : graph.visitor_kind();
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
  plan.kinds = items;
  plan.tags = StoredTags::For(snapshot, items);
  plan.next_weights.emplace(plan.settings, graph.event_types);
  return plan;
}

}  // namespace snapgraph
