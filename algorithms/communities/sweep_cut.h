#ifndef SNAPGRAPH_ALGORITHMS_COMMUNITIES_SWEEP_CUT_H_
#define SNAPGRAPH_ALGORITHMS_COMMUNITIES_SWEEP_CUT_H_

#include <algorithm>
#include <cstddef>
#include <span>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "algorithms/pagerank/ranking.h"
#include "base/cancellation.h"
#include "base/status.h"
#include "graph/local_graph.h"

namespace snapgraph {

struct SweepCut {
  std::vector<ScoredNode> nodes;  // The seeds, and then by falling PageRank over strength.
  double conductance = 0;         // The share of their edges' weight that leaves them.
};

struct SweepLimits {
  size_t nodes = 0;
  uint64_t arcs = 0;  // Half of the graph's, so that the set stays the smaller side of its cut.
};

// The prefix of lowest conductance of a push's nodes (Andersen, Chung and Lang, 2006). It always
// has the push's `seeds`. Only nodes that pushed take part, so it reads no other rows. `graph` is
// undirected.
template <LocalGraph Graph>
absl::StatusOr<SweepCut> Sweep(Graph& graph, const PushResult& push, size_t seeds, double alpha,
                               SweepLimits limits, const Cancellation& cancellation) {
  SweepCut best;
  std::vector<ScoredNode>& order = best.nodes;
  Row row;
  for (size_t i = 0; i < push.nodes.size(); ++i) {
    if (i >= seeds && push.settled[i] == 0) continue;
    SG_RETURN_IF_ERROR(cancellation.Check());
    SG_RETURN_IF_ERROR(graph.ReadRows(push.nodes.subspan(i, 1), {&row, 1}));
    order.push_back(
        {push.nodes[i], row.strength > 0 ? CertainScore(push, i, alpha) / row.strength : 0});
  }
  const auto rank = [&](const ScoredNode& node) {
    return std::tuple(-node.score, uint64_t{graph.node(node.node).key_hash});
  };
  std::ranges::sort(std::span(order).first(seeds), {}, rank);
  std::ranges::sort(std::span(order).subspan(seeds), {}, rank);

  absl::flat_hash_set<NodeId> inside;
  std::vector<float> inner;
  double volume = 0;
  double kept = 0;  // The part of it that stays inside.
  uint64_t arcs = 0;
  size_t best_size = 0;
  for (size_t size = 1; size <= std::min(order.size(), std::max(seeds, limits.nodes)); ++size) {
    const NodeId node = order[size - 1].node;
    SG_RETURN_IF_ERROR(cancellation.Check());
    SG_RETURN_IF_ERROR(graph.ReadRows({&node, 1}, {&row, 1}));
    arcs += row.neighbors.size();
    if (size > seeds && arcs > limits.arcs) break;
    inner.clear();
    for (size_t k = 0; k < row.neighbors.size(); ++k) {
      if (inside.contains(row.neighbors[k])) inner.push_back(row.weight(k));
    }
    inside.insert(node);
    volume += row.strength;
    kept += (inner.empty() ? 0 : 2 * Strength(inner)) + row.Find(node).weight;
    const double conductance = volume > 0 ? std::max(1 - kept / volume, 0.0) : 0;
    if (size > seeds && conductance >= best.conductance) continue;
    best.conductance = conductance;
    best_size = size;
  }
  order.resize(best_size);
  return best;
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_COMMUNITIES_SWEEP_CUT_H_
