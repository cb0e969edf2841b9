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

// The `count` best of the nodes that `admit` accepts, and any that tie with the last of them, in no
// set order: the caller breaks ties, by key. A score is settled + alpha * residual, which is the
// part of the node's PageRank that is certain.
std::vector<ScoredNode> TopScores(const PushResult& push, double alpha, size_t count,
                                  absl::FunctionRef<bool(NodeId)> admit);

// The mass that no score accounts for: the exact L1 distance of all scores from PageRank.
double UnscoredMass(const PushResult& push, double alpha);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_PAGERANK_RANKING_H_
