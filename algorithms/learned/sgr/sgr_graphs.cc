#include "algorithms/learned/sgr/sgr_graphs.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

namespace snapgraph {
namespace {

// Counts the ordered pairs of the node's neighbours, by their distance.
RingClustering CountRings(const CsrGraph& graph, NodeId node) {
  const std::span<const NodeId> neighbors = graph.row(node).neighbors;
  RingClustering counts{};
  std::vector<uint8_t> rings(graph.node_count());  // One more than the distance; 0 if not seen.
  std::vector<NodeId> queue;
  for (const NodeId start : neighbors) {
    std::ranges::fill(rings, 0);
    rings[node] = rings[start] = 1;
    queue = {start};
    for (size_t next = 0; next < queue.size() && rings[queue[next]] <= counts.size(); ++next) {
      for (const NodeId other : graph.row(queue[next]).neighbors) {
        if (rings[other] != 0) continue;
        rings[other] = rings[queue[next]] + 1;
        queue.push_back(other);
      }
    }
    for (const NodeId end : neighbors) {
      if (rings[end] > 1) ++counts[rings[end] - 2];
    }
  }
  return counts;
}

}  // namespace

CsrGraph Generate(const BlockModel& model, Random& random) {
  // The signal-to-noise ratio is the mean degree times the square of this share of it, which is
  // kept for a node's own community.
  const double inner = model.communities > 1 ? std::sqrt(model.snr / model.mean_degree) : 0;
  const auto nodes = static_cast<double>(model.nodes);
  const double anywhere = model.mean_degree * (1 - inner) / (nodes - 1);
  const double within =
      model.mean_degree * inner / (nodes / static_cast<double>(model.communities) - 1);
  std::vector<Edge> edges;
  for (NodeId a = 0; a < model.nodes; ++a) {
    for (NodeId b = 0; b < a; ++b) {
      if (random.Uniform() < anywhere + ((a - b) % model.communities == 0 ? within : 0))
        edges.push_back({a, b});
    }
  }
  return FromEdges(model.nodes, edges);
}

RingClustering MeasureRings(const CsrGraph& graph) {
  std::map<uint32_t, double> nodes_of_degree;
  for (NodeId node = 0; node < graph.node_count(); ++node)
    ++nodes_of_degree[graph.node(node).degree];
  RingClustering total{};
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    const uint32_t degree = graph.node(node).degree;
    if (degree < 2) continue;
    const RingClustering counts = CountRings(graph, node);
    const double divisor =
        nodes_of_degree.rbegin()->first * nodes_of_degree[degree] * degree * (degree - 1);
    for (size_t p = 0; p < total.size(); ++p) total[p] += counts[p] / divisor;
  }
  return total;
}

}  // namespace snapgraph
