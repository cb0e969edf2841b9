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

// Most nodes have never pushed, and are passed over by their residual alone, eight at a time.
size_t SkipLowScores(const PushResult& push, size_t i, double alpha, double least) {
  constexpr size_t kRun = 8;
  least *= 1 - 0x1p-40;  // So that no rounding loses a tie.
  const auto least_residual = static_cast<Mass>(std::min(2.0, least / alpha) * kUnitMass);
  for (const size_t end = push.nodes.size(); i < end;) {
    if (i + kRun <= end) {
      Mass any = 0;  // Negative if a node has pushed, or has enough residual.
      for (size_t k = i; k < i + kRun; ++k)
        any |= -push.settled[k] | (least_residual - 1 - push.residual[k]);
      if (any >= 0) {
        i += kRun;
        continue;
      }
    }
    for (const size_t stop = std::min(i + kRun, end); i < stop; ++i) {
      if (!(CertainScore(push, i, alpha) < least)) return i;
    }
  }
  return i;
}

std::vector<ScoredNode> TopScores(const PushResult& push, double alpha, size_t count,
                                  absl::FunctionRef<bool(NodeId)> admits) {
  BestNodes best(count);
  for (size_t i = 0; (i = SkipLowScores(push, i, alpha, best.cutoff())) < push.nodes.size(); ++i) {
    const double score = CertainScore(push, i, alpha);
    if (score > 0 && admits(push.nodes[i])) best.Offer(push.nodes[i], score);
  }
  return best.Take();
}

double UnscoredMass(const PushResult& push, double alpha) {
  return (1 - alpha) * ToProbability(push.total_residual);
}

}  // namespace snapgraph
