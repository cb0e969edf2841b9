#include <cstdint>

#include "algorithms/pagerank/forward_push.h"
#include "algorithms/pagerank/pull.h"
#include "algorithms/recommend/next_items.h"
#include "algorithms/recommend/staged_ranking.h"
#include "server/recommend/popular.h"
#include "server/recommend/steps.h"
#include "server/runtime/query_memory.h"
#include "storage/rows/timeline_reader.h"

namespace snapgraph {
namespace {

absl::StatusOr<Scores> ScoreNext(QueryContext& context, const Candidates& candidates,
                                 size_t count) {
  Scores scores;
  if (candidates.history.empty()) return scores;
  const RecommendOptions& options = context.options;
  const RecommendPlan& plan = context.plan;
  PushMeter* const meter = options.push.meter;
  uint64_t max_visits =
      context.max_work / (options.reasons > 0 ? 2 : 1);  // Reasons cost as much again.
  if (meter != nullptr) max_visits = std::min(max_visits, meter->max_visits);

  TimelineReader reader(context.snapshot);
  const ScratchLease scratch;
  const std::shared_ptr<const Trend> trend = TrendOf(context.snapshot, plan.kinds);
  const NextItemQuery query{candidates.history, *plan.next_weights,    *trend,
                            plan.kinds,         plan.visitor_kind,     options.include_seen,
                            max_visits,         candidates.taste.get()};
  SG_ASSIGN_OR_RETURN(const NextItemScores all,
                      ScoreNextItems(reader, query, context.cancellation, *scratch));
  if (meter != nullptr) meter->visits.fetch_add(all.edge_visits, std::memory_order_relaxed);
  context.answer.truncated = all.walked < candidates.history.size();
  context.answer.work = all.edge_visits;
  scores.walked = all.walked;
  SG_ASSIGN_OR_RETURN(scores.nodes, BestNextItems(reader, query, all, count, plan.settings.damping,
                                                  candidates.eligible, context.cancellation));
  return scores;
}

// Scores the listed candidates that the push missed, which costs far less than to push on to them.
absl::Status PullMissedCandidates(QueryContext& context, const Eligibility& eligible,
                                  const PushResult& push, double damping,
                                  std::vector<ScoredNode>& scored) {
  // Of one candidate. A push seldom misses one that has more.
  constexpr uint64_t kMostEdges = 2000;
  const size_t candidates = eligible.shortlist()->ids().size();
  const uint64_t left = context.max_work - std::min(context.max_work, context.answer.work);
  const uint64_t most_edges =
      std::min(kMostEdges, std::min(left, kSmallQueryBytes / 64) / (candidates + 1));
  std::vector<NodeId> missed = eligible.UnscoredCandidates(scored);
  std::erase_if(missed,
                [&](NodeId id) { return context.reader.arrival_range(id).most > most_edges; });
  if (missed.empty()) return absl::OkStatus();
  const WalkDirection walk = context.reader.direction();
  Reader reversed(context.snapshot, walk == WalkDirection::kBoth  ? walk
                                    : walk == WalkDirection::kOut ? WalkDirection::kIn
                                                                  : WalkDirection::kOut);
  SG_ASSIGN_OR_RETURN(std::vector<ScoredNode> pulled,
                      PullScores(context.reader, reversed, missed, push, context.options.push.alpha,
                                 context.answer.work));
  for (auto& [id, score] : pulled)
    score *= eligible.Boost(id) * InversePower(context.reader.arrival_range(id).most, damping);
  AppendBelow(pulled, scored);
  return absl::OkStatus();
}

absl::StatusOr<Scores> ScoreByPageRank(QueryContext& context, const Candidates& candidates,
                                       size_t count) {
  Scores scores;
  if (candidates.seeds.empty()) return scores;
  const RecommendOptions& options = context.options;
  // An item's likes would otherwise be led by whatever everybody takes.
  const RecommendPlan& plan = context.plan;
  const KindSet items = ItemKinds(context.snapshot.record, plan.list.filter);
  const bool from_items =
      plan.visitor_kind != 0 && std::ranges::all_of(candidates.seeds, [&](const Seed& seed) {
        return items.Has(context.snapshot.nodes.kind(seed.node));
      });
  const double damping = from_items ? plan.settings.item_damping : plan.settings.damping;
  // To push on until a few given nodes are reached would cost many times a plain query.
  const bool is_narrow = context.query.candidates ||
                         (plan.list.filter.condition() != nullptr && options.popular_fallback);
  const bool refines = !is_narrow || options.max_work.has_value();
  StagedRanking ranking({count, options.push.alpha, damping, refines}, candidates.eligible,
                        context.reader, scores.schedule, context.cancellation);
  PushControl control{context.max_work,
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
  if (context.query.candidates && !refines && scores.nodes.size() < count)
    SG_RETURN_IF_ERROR(
        PullMissedCandidates(context, candidates.eligible, push, damping, scores.nodes));
  return scores;
}

}  // namespace

absl::StatusOr<Scores> Score(QueryContext& context, const Candidates& candidates, size_t count) {
  return context.plan.is_next() ? ScoreNext(context, candidates, count)
                                : ScoreByPageRank(context, candidates, count);
}

}  // namespace snapgraph
