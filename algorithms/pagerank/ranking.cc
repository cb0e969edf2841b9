#include "algorithms/pagerank/ranking.h"

#include <algorithm>
#include <functional>

namespace snapgraph {

std::vector<ScoredNode> TopScores(const PushResult& push, double alpha, size_t count,
                                  absl::FunctionRef<bool(NodeId)> admit) {
  std::vector<ScoredNode> best;
  double cutoff = 0;
  const auto prune = [&] {
    if (best.size() <= count) return;
    const auto last = best.begin() + static_cast<std::ptrdiff_t>(count) - 1;
    std::ranges::nth_element(best, last, std::greater(), &ScoredNode::score);
    cutoff = last->score;
    std::erase_if(best, [&](const ScoredNode& entry) { return entry.score < cutoff; });
  };
  // Pruning as the list doubles raises the cutoff early, so most nodes cost one comparison.
  size_t prune_at = 2 * count;
  for (size_t i = 0; i < push.nodes.size(); ++i) {
    const double score = ToProbability(push.settled[i]) + alpha * ToProbability(push.residual[i]);
    if (score < cutoff || score == 0 || !admit(push.nodes[i])) continue;
    best.push_back({push.nodes[i], score});
    if (best.size() >= prune_at) {
      prune();
      prune_at = 2 * best.size();
    }
  }
  prune();
  return best;
}

double UnscoredMass(const PushResult& push, double alpha) {
  return (1 - alpha) * ToProbability(push.total_residual);
}

}  // namespace snapgraph
