#include <algorithm>
#include <iterator>
#include <span>
#include <string>
#include <vector>

#include "algorithms/recommend/attribution.h"
#include "server/recommend/empty_walk.h"
#include "server/recommend/next_item_reasons.h"
#include "server/recommend/reasons.h"
#include "server/recommend/steps.h"

namespace snapgraph {
namespace {

std::string ExplainNoResults(const QueryContext& context, const Candidates& candidates) {
  if (context.query.seeds.keys.empty()) return "there is no seed";
  if (!context.answer.found) return "no seed is in the graph";
  if (context.query.candidates && context.query.candidates->empty())
    return "the list of candidates is empty";
  if (candidates.eligible.has_candidates() && candidates.eligible.shortlist()->ids().empty())
    return "every candidate is unknown, seen, excluded, hidden, filtered out or of another kind";
  if (context.answer.truncated) return "the work cap ended the walk before it reached a result";
  if (context.plan.list.filter.condition() != nullptr && !context.query.candidates)
    return "the walk reached no unseen node that the filter passes";
  return ExplainEmptyWalk(
      context.snapshot, context.reader, candidates.seeds,
      context.query.candidates
          ? "the walk reached no candidate"
          : "every node that the walk reached is seen, excluded, hidden or of another kind");
}

// Each result is explained by the rounds of the push that gave it its score.
absl::Status AddReasons(QueryContext& context, const Candidates& candidates, const Scores& scores) {
  Recommendation& answer = context.answer;
  const std::vector<Seed> seeds = NormalizeSeeds(candidates.seeds);
  size_t pushes = 0;
  for (const std::vector<NodeId>& round : scores.schedule) pushes += round.size();
  SG_RETURN_IF_ERROR(context.memory.GrowBy(
      sizeof(NodeId) * pushes + TraceMemory(std::min(pushes, scores.reached) + context.top)));
  PushMeter* const meter = context.options.push.meter;
  uint64_t left = context.max_work - std::min(context.max_work, answer.work);
  if (meter != nullptr) left = std::min(left, meter->max_visits);
  size_t first_rank = 0;
  for (const RankingStage& stage : scores.stages) {
    std::vector<ListedNode*> own;
    std::vector<NamedNode> named;
    for (ListedNode& result : answer.results) {
      if (result.origin != ListedNode::Origin::kScored || result.rank < first_rank ||
          result.rank >= stage.end)
        continue;
      own.push_back(&result);
      named.push_back(result);
    }
    first_rank = stage.end;
    if (own.empty()) continue;
    const ReasonsRequest request{
        .push = {seeds, context.options.push.alpha, std::span(scores.schedule).first(stage.rounds)},
        .push_visits = stage.edge_visits,
        .results = named,
        .count = static_cast<size_t>(context.options.reasons),
        .max_visits = left};
    SG_ASSIGN_OR_RETURN(Reasons reasons,
                        FindReasons(request, context.snapshot.nodes, context.reader, context.memory,
                                    answer.memory, context.cancellation));
    for (size_t i = 0; i < reasons.lists.size(); ++i) {
      for (NamedNode& reason : reasons.lists[i]) own[i]->reasons.push_back({std::move(reason)});
    }
    left -= reasons.edge_visits;
    answer.work += reasons.edge_visits;
    if (meter != nullptr) meter->visits.fetch_add(reasons.edge_visits, std::memory_order_relaxed);
    answer.reasons_truncated = reasons.lists.size() < own.size();
    if (answer.reasons_truncated) break;
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Explain(QueryContext& context, const Candidates& candidates, const Scores& scores) {
  if (scores.nodes.empty()) context.answer.note = ExplainNoResults(context, candidates);
  if (context.options.reasons == 0 || candidates.seeds.empty()) return absl::OkStatus();
  return context.plan.is_next() ? AddNextItemReasons(context, candidates, scores.walked)
                                : AddReasons(context, candidates, scores);
}

}  // namespace snapgraph
