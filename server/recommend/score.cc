#include <cstdint>

#include "algorithms/pagerank/forward_push.h"
#include "algorithms/recommend/staged_ranking.h"
#include "server/recommend/steps.h"
#include "server/runtime/query_memory.h"

namespace snapgraph {

absl::StatusOr<Scores> Score(QueryContext& context, const Candidates& candidates) {
  Scores scores;
  if (candidates.seeds.empty()) return scores;
  const RecommendOptions& options = context.options;
  StagedRanking ranking({context.top, options.push.alpha, options.damping}, candidates.eligible,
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
