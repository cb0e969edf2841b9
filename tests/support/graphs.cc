#include "tests/support/graphs.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <string>

namespace snapgraph {

std::vector<std::map<NodeId, float>> TestGraph::Rows() const {
  std::vector<std::map<NodeId, float>> rows(nodes);
  for (const auto& [source, target, weight] : edges) {
    rows[source][target] = std::max(rows[source][target], weight);
    if (!directed) rows[target][source] = rows[source][target];
  }
  return rows;
}

CsrGraph TestGraph::ToCsr(const std::vector<NodeId>& ids) const {
  const auto id_of = [&](NodeId node) { return ids.empty() ? node : ids[node]; };
  TestGraph renamed = *this;
  for (Edge& edge : renamed.edges) edge = {id_of(edge.source), id_of(edge.target), edge.weight};
  std::vector<uint64_t> hashes(nodes);
  for (NodeId node = 0; node < nodes; ++node) hashes[id_of(node)] = HashKey(std::to_string(node));

  CsrGraph graph;
  for (const auto& row : renamed.Rows()) {
    std::vector<NodeId> neighbors;
    std::vector<float> weights;
    for (const auto& [neighbor, weight] : row) {
      neighbors.push_back(neighbor);
      weights.push_back(weight);
    }
    if (std::ranges::count(weights, 1) == std::ssize(weights)) weights.clear();
    graph.AddNode(hashes[graph.node_count()], neighbors, weights);
  }
  return graph;
}

TestGraph RandomGraph(const RandomGraphOptions& options) {
  // The standard fixes this generator's output, but not that of its distributions.
  std::mt19937_64 random(options.seed);
  TestGraph graph{.nodes = options.nodes, .directed = options.directed};
  for (size_t i = 0; i < options.edges; ++i) {
    const uint64_t limit = 1 + random() % options.nodes;
    graph.edges.push_back({static_cast<NodeId>(random() % limit),
                           static_cast<NodeId>(random() % options.nodes),
                           options.weighted ? static_cast<float>(1 + random() % 1000) / 70 : 1});
  }
  return graph;
}

TestGraph Cycle(NodeId nodes) {
  TestGraph graph{nodes};
  for (NodeId i = 0; i < nodes; ++i) graph.edges.push_back({i, (i + 1) % nodes});
  return graph;
}

TestGraph Complete(NodeId nodes) {
  TestGraph graph{nodes};
  for (NodeId i = 0; i < nodes; ++i) {
    for (NodeId j = 0; j < i; ++j) graph.edges.push_back({i, j});
  }
  return graph;
}

TestGraph Star(NodeId leaves) {
  TestGraph graph{leaves + 1};
  for (NodeId i = 1; i <= leaves; ++i) graph.edges.push_back({0, i});
  return graph;
}

std::vector<NodeId> ShuffledIds(NodeId nodes) {
  std::vector<NodeId> ids(nodes);
  std::iota(ids.begin(), ids.end(), 0);
  std::ranges::shuffle(ids, std::mt19937_64(nodes));
  return ids;
}

}  // namespace snapgraph
