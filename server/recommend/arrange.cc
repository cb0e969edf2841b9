#include <algorithm>
#include <cmath>

#include "server/recommend/popular.h"
#include "server/recommend/steps.h"

namespace snapgraph {
namespace {

// A candidate that the query lists is returned even if it has no score.
void AppendUnscored(const Eligibility& eligible, size_t count, std::vector<ScoredNode>& scored) {
  if (!eligible.has_candidates() || scored.size() >= count) return;
  for (const NodeId id : eligible.UnscoredCandidates(scored)) scored.push_back({id, 0});
}

// A visitor who is new or has done nothing gets what is trending unasked. A key without a kind is
// more likely a slip.
bool IsNewVisitor(const QueryContext& context, const Candidates& candidates) {
  return context.plan.is_next() && candidates.history.empty() &&
         std::ranges::all_of(context.answer.unknown_seeds, [&](std::string_view key) {
           return context.snapshot.record.KindOfKey(key) != 0;
         });
}

// So each visitor meets other new nodes, and the same ones each time.
uint64_t SaltOf(const SeedKeys& seeds) {
  uint64_t salt = 0;
  for (const std::string_view key : seeds.keys) salt += HashKey(key);
  return salt;
}

// Whether the share of the first places, rounded down, grows with this one.
bool IsPlaceForNew(size_t place, double share) {
  const auto new_among = [share](size_t places) {
    return std::floor(static_cast<double>(places) * share + 1e-9);
  };
  return new_among(place + 1) > new_among(place);
}

}  // namespace

absl::StatusOr<Scores> Arrange(QueryContext& context, const Candidates& candidates) {
  Recommendation& answer = context.answer;
  const ListPlan& plan = context.plan.list;
  const bool may_fall_back = context.options.popular_fallback || IsNewVisitor(context, candidates);
  const bool always_fills =
      may_fall_back &&
      (context.snapshot.record.timed || plan.filter.condition() != nullptr || !plan.caps.empty());

  Scores scores;
  ListSource scored{ListedNode::Origin::kScored,
                    [&](size_t count) -> absl::StatusOr<std::vector<NamedNode>> {
                      SG_ASSIGN_OR_RETURN(scores, Score(context, candidates, count));
                      answer.fallback = scores.nodes.empty() && may_fall_back;
                      std::vector<ScoredNode> nodes = scores.nodes;
                      if (answer.found && !always_fills && !answer.fallback)
                        AppendUnscored(candidates.eligible, count, nodes);
                      return NameBest(std::move(nodes), count, context.reader, answer.memory,
                                      context.cancellation);
                    }};
  ResultList list(plan, context.top);
  SG_RETURN_IF_ERROR(list.Open(scored));
  if (!answer.found && !answer.fallback) return scores;

  const PopularContext rest{context.snapshot, context.reader,      candidates.eligible, list,
                            answer.memory,    context.cancellation};
  ListSource popular = PopularSource(rest);
  ListSource fresh =
      NewSource(rest, context.plan.tags.get(), candidates.taste.get(), SaltOf(context.query.seeds));
  for (bool is_taken = true; is_taken && !list.is_full();) {
    SG_ASSIGN_OR_RETURN(is_taken, IsPlaceForNew(list.size(), context.options.new_share)
                                      ? list.TakeFrom(fresh)
                                      : false);
    if (is_taken) continue;
    SG_ASSIGN_OR_RETURN(is_taken, list.TakeFrom(scored));
    if (is_taken || !(always_fills || answer.fallback)) continue;
    SG_ASSIGN_OR_RETURN(is_taken, list.TakeFrom(popular));
  }
  SG_ASSIGN_OR_RETURN(answer.results, list.Finish(answer.memory));
  for (ListedNode& result : answer.results) {
    if (result.origin == ListedNode::Origin::kPopular && !answer.fallback)
      result.score = 0;  // Scores must still fall.
  }
  return scores;
}

}  // namespace snapgraph
