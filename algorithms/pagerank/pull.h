#ifndef SNAPGRAPH_ALGORITHMS_PAGERANK_PULL_H_
#define SNAPGRAPH_ALGORITHMS_PAGERANK_PULL_H_

#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "algorithms/pagerank/ranking.h"
#include "base/status.h"
#include "graph/row.h"

namespace snapgraph {

// Scores nodes that a push did not reach, by what one more step would bring them from the residuals
// of their neighbours. These are lower bounds on PageRank too. Scores of 0 are left out.
//
// `graph` is the push's, and `reversed` has its edges turned around. It adds the edges that it
// visits to `visits`.
template <class Graph>
absl::StatusOr<std::vector<ScoredNode>> PullScores(Graph& graph, Graph& reversed,
                                                   std::span<const NodeId> targets,
                                                   const PushResult& push, double alpha,
                                                   uint64_t& visits) {
  struct Arrival {
    size_t target = 0;
    NodeId source = 0;
    float weight = 0;
  };
  std::vector<Arrival> arrivals;
  std::vector<Row> rows(targets.size());
  SG_RETURN_IF_ERROR(reversed.ReadRows(targets, rows));
  absl::flat_hash_map<NodeId, double> shares;  // Of a source's residual, for each unit of weight.
  for (size_t i = 0; i < rows.size(); ++i) {
    for (size_t k = 0; k < rows[i].neighbors.size(); ++k)
      arrivals.push_back({i, rows[i].neighbors[k], rows[i].weight(k)});
  }
  visits += arrivals.size();
  shares.reserve(arrivals.size());
  for (const Arrival& arrival : arrivals) shares[arrival.source] = 0;
  for (size_t i = 0; i < push.nodes.size(); ++i) {
    const auto share = shares.find(push.nodes[i]);
    if (share == shares.end() || push.residual[i] == 0) continue;
    Row row;
    SG_RETURN_IF_ERROR(graph.ReadRows(push.nodes.subspan(i, 1), {&row, 1}));
    share->second = static_cast<double>(push.residual[i]) / row.strength;
  }
  std::vector<Mass> masses(targets.size());
  for (const auto& [target, source, weight] : arrivals)
    masses[target] += static_cast<Mass>(shares[source] * weight);
  std::vector<ScoredNode> scored;
  for (size_t i = 0; i < targets.size(); ++i) {
    if (masses[i] > 0)
      scored.push_back({targets[i], alpha * (1 - alpha) * ToProbability(masses[i])});
  }
  return scored;
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_PAGERANK_PULL_H_
