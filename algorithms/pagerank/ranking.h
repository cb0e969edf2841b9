// Turning a push into PageRank scores.

#ifndef SNAPGRAPH_ALGORITHMS_PAGERANK_RANKING_H_
#define SNAPGRAPH_ALGORITHMS_PAGERANK_RANKING_H_

#include <cstddef>
#include <vector>

#include "absl/functional/function_ref.h"
#include "algorithms/pagerank/push_options.h"

namespace snapgraph {

struct ScoredNode {
  NodeId node = 0;
  double score = 0;
};

// Keeps the `count` best nodes of those offered, and any that tie with the last of them: the caller
// breaks ties, by key. `count` is at least 1.
class BestNodes {
 public:
  explicit BestNodes(size_t count) : count_(count), prune_at_(2 * count) {}

  // A lower score need not be offered.
  double cutoff() const { return cutoff_; }

  void Offer(NodeId node, double score);

  // In no set order. Call it once.
  std::vector<ScoredNode> Take();

 private:
  void Prune();

  size_t count_;
  size_t prune_at_;
  double cutoff_ = 0;
  std::vector<ScoredNode> best_;
};

// Sorts by falling score and then by key hash, which takes no keys, and keeps the first `count`.
void KeepBestByHash(std::vector<ScoredNode>& nodes, size_t count,
                    absl::FunctionRef<uint64_t(NodeId)> hash_of);

// The part of the PageRank of the push's node number `i` that is certain.
inline double CertainScore(const PushResult& push, size_t i, double alpha) {
  return ToProbability(push.settled[i]) + alpha * ToProbability(push.residual[i]);
}

// The first node from number `i` on whose certain score may be `least` or more, or else the end.
size_t SkipLowScores(const PushResult& push, size_t i, double alpha, double least);

// The best nodes of a push by their certain scores, as BestNodes keeps them. Only those that
// `admits` accepts take part, and scores of 0 are left out.
std::vector<ScoredNode> TopScores(const PushResult& push, double alpha, size_t count,
                                  absl::FunctionRef<bool(NodeId)> admits);

// The mass that no score accounts for: the exact L1 distance of all scores from PageRank.
double UnscoredMass(const PushResult& push, double alpha);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_PAGERANK_RANKING_H_
