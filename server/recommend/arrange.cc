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

}  // namespace

absl::Status Arrange(QueryContext& context, const Candidates& candidates, const Scores& scores) {
  Recommendation& answer = context.answer;
  answer.fallback = scores.nodes.empty() && context.options.popular_fallback;
  if (answer.fallback) {
    SG_ASSIGN_OR_RETURN(answer.results,
                        candidates.eligible.MostPopular(context.top, answer.memory));
    return absl::OkStatus();
  }
  std::vector<ScoredNode> listed = scores.nodes;
  if (answer.found) AppendUnscored(context, candidates, listed);
  SG_ASSIGN_OR_RETURN(answer.results, NameBest(std::move(listed), context.top, context.reader,
                                               answer.memory, context.cancellation));
  return absl::OkStatus();
}

}  // namespace snapgraph
