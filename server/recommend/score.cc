#include <cstdint>

#include "algorithms/pagerank/forward_push.h"
#include "algorithms/recommend/next_items.h"
#include "algorithms/recommend/staged_ranking.h"
#include "server/recommend/steps.h"
#include "server/recommend/trending.h"
#include "server/runtime/query_memory.h"
#include "storage/rows/timeline_reader.h"

namespace snapgraph {

absl::StatusOr<Scores> ScoreNext(QueryContext& context, const Candidates& candidates) {
  Scores scores;
  if (candidates.history.empty()) return scores;
  const RecommendOptions& options = context.options;
  const RecommendPlan& plan = context.plan;
  PushMeter* const meter = options.push.meter;
  uint64_t max_visits =
      options.max_work / (options.reasons > 0 ? 2 : 1);  // Reasons cost as much again.
  if (meter != nullptr) max_visits = std::min(max_visits, meter->max_visits);

  TimelineReader reader(context.snapshot);
  const ScratchLease scratch;
  const NextItemQuery query{
      candidates.history, *plan.next_weights, TrendOf(context.snapshot, plan.kind),
      plan.kind,          plan.visitor_kind,  options.include_seen,
      max_visits};
  SG_ASSIGN_OR_RETURN(const NextItemScores all,
                      ScoreNextItems(reader, query, context.cancellation, *scratch));
  if (meter != nullptr) meter->visits.fetch_add(all.edge_visits, std::memory_order_relaxed);
  context.answer.truncated = all.walked < candidates.history.size();
  context.answer.work = all.edge_visits;
  scores.walked = all.walked;
  scores.nodes = BestNextItems(reader, all, context.top, plan.settings.damping,
                               [&](NodeId id) { return candidates.eligible.Admits(id); });
  return scores;
}

absl::StatusOr<Scores> ScoreByPageRank(QueryContext& context, const Candidates& candidates) {
  Scores scores;
  if (candidates.seeds.empty()) return scores;
  const RecommendOptions& options = context.options;
  // An item's likes would otherwise be led by whatever everybody takes.
  const RecommendPlan& plan = context.plan;
  const KindId items = plan.kind != 0 ? plan.kind : context.snapshot.record.item_kind();
  const bool from_items =
      plan.visitor_kind != 0 && std::ranges::all_of(candidates.seeds, [&](const Seed& seed) {
        return context.snapshot.nodes.kind(seed.node) == items;
      });
  const double damping = from_items ? plan.settings.item_damping : plan.settings.damping;
  StagedRanking ranking({context.top, options.push.alpha, damping}, candidates.eligible,
                        context.reader, scores.schedule, context.cancellation);
  PushControl control{static_cast<uint64_t>(options.max_work),
                      [&](const PushResult& push) { return ranking.IsEnough(push); }};
  if (options.reasons > 0) {
    control.max_visits /= 2;  // The first results' reasons cost as much again.
    control.schedule = &scores.schedule;
  }
  const ScratchLease scratch;
  SG_ASSIGN_OR_RETURN(const PushResult push,
                      ForwardPush(context.reader, candidates.seeds, options.push,
                                  context.cancellation, *scratch, control));
  scores.reached = push.nodes.size();
  context.answer.truncated = push.cut_short;
  context.answer.epsilon = push.epsilon;
  context.answer.work = push.edge_visits;
  context.answer.error = UnscoredMass(push, options.push.alpha);
  SG_ASSIGN_OR_RETURN(scores.nodes, ranking.Finish(push));
  scores.stages = ranking.stages();
  return scores;
}

}  // namespace snapgraph
