#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "server/graphs/named_nodes.h"
#include "server/recommend/steps.h"

namespace snapgraph {
namespace {

// A candidate that the query lists is returned even if it has no score.
void AppendUnscored(const QueryContext& context, const Candidates& candidates,
                    std::vector<ScoredNode>& scored) {
  if (!candidates.eligible.only() || scored.size() >= context.top) return;
  absl::flat_hash_set<NodeId> rest = *candidates.eligible.only();
  for (const ScoredNode& entry : scored) rest.erase(entry.node);
  for (const NodeId id : rest) scored.push_back({id, 0});
}

// A visitor who is new or has done nothing gets what is trending unasked. A key without a kind is
// more likely a slip.
bool IsNewVisitor(const QueryContext& context, const Candidates& candidates) {
  return context.plan.is_next() && candidates.history.empty() &&
         std::ranges::all_of(context.answer.unknown_seeds, [&](std::string_view key) {
           return context.snapshot.record.KindOfKey(key) != 0;
         });
}

absl::Status FillWithTrending(QueryContext& context, Eligibility& eligible) {
  Recommendation& answer = context.answer;
  if (answer.results.size() == context.top) return absl::OkStatus();
  for (const NamedNode& result : answer.results) eligible.Exclude(result.id);
  SG_ASSIGN_OR_RETURN(std::vector<NamedNode> trending,
                      eligible.Trending(context.top - answer.results.size(), answer.memory));
  for (NamedNode& node : trending) {
    if (!answer.fallback) node.score = 0;  // Scores must still fall.
    answer.results.push_back(std::move(node));
  }
  answer.filled = trending.size();
  return absl::OkStatus();
}

}  // namespace

absl::Status Arrange(QueryContext& context, Candidates& candidates, const Scores& scores) {
  Recommendation& answer = context.answer;
  const bool may_fall_back = context.options.popular_fallback || IsNewVisitor(context, candidates);
  const bool fills = may_fall_back && context.snapshot.record.timed;
  answer.fallback = scores.nodes.empty() && may_fall_back;
  if (answer.fallback && !fills) {
    SG_ASSIGN_OR_RETURN(answer.results,
                        candidates.eligible.MostPopular(context.top, answer.memory));
    answer.filled = answer.results.size();
    return absl::OkStatus();
  }
  std::vector<ScoredNode> listed = scores.nodes;
  if (answer.found && !fills) AppendUnscored(context, candidates, listed);
  SG_ASSIGN_OR_RETURN(answer.results, NameBest(std::move(listed), context.top, context.reader,
                                               answer.memory, context.cancellation));
  return fills ? FillWithTrending(context, candidates.eligible) : absl::OkStatus();
}

}  // namespace snapgraph
