#include "algorithms/pagerank/ranking.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace snapgraph {

void BestNodes::Offer(NodeId node, double score) {
  if (score < cutoff_) return;
  best_.push_back({node, score});
  // Pruning as the list doubles raises the cutoff early, so most nodes cost one comparison.
  if (best_.size() < prune_at_) return;
  Prune();
  prune_at_ = 2 * best_.size();
}

void BestNodes::Prune() {
  if (best_.size() <= count_) return;
  const auto last = best_.begin() + static_cast<std::ptrdiff_t>(count_) - 1;
  std::ranges::nth_element(best_, last, std::greater(), &ScoredNode::score);
  cutoff_ = last->score;
  std::erase_if(best_, [&](const ScoredNode& entry) { return entry.score < cutoff_; });
}

std::vector<ScoredNode> BestNodes::Take() {
  Prune();
  return std::move(best_);
}

void KeepBestByHash(std::vector<ScoredNode>& nodes, size_t count,
                    absl::FunctionRef<uint64_t(NodeId)> hash_of) {
  const auto end = nodes.begin() + static_cast<std::ptrdiff_t>(std::min(nodes.size(), count));
  std::ranges::partial_sort(nodes, end, [&](const ScoredNode& a, const ScoredNode& b) {
    return a.score != b.score ? a.score > b.score : hash_of(a.node) < hash_of(b.node);
  });
  nodes.erase(end, nodes.end());
}

std::vector<ScoredNode> TopScores(const PushResult& push, double alpha, size_t count,
                                  absl::FunctionRef<bool(NodeId)> admits) {
  BestNodes best(count);
  for (size_t i = 0; i < push.nodes.size(); ++i) {
    const double score = CertainScore(push, i, alpha);
    if (score >= best.cutoff() && score > 0 && admits(push.nodes[i]))
      best.Offer(push.nodes[i], score);
  }
  return best.Take();
}

double UnscoredMass(const PushResult& push, double alpha) {
  return (1 - alpha) * ToProbability(push.total_residual);
}

}  // namespace snapgraph
