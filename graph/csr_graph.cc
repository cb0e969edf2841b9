#include "graph/csr_graph.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

namespace snapgraph {

void CsrGraph::Reserve(size_t nodes, size_t arcs) {
  nodes_.reserve(nodes);
  offsets_.reserve(nodes);
  neighbors_.reserve(arcs);
}

void CsrGraph::AddNode(uint64_t key_hash, std::span<const NodeId> neighbors,
                       std::span<const float> weights) {
  if (!weights.empty() && weights_.empty()) {
    weights_.reserve(neighbors_.capacity());
    weights_.resize(neighbors_.size(), 1);
    for (const NodeInfo& earlier : nodes_) strengths_.push_back(earlier.degree);
  }
  nodes_.push_back({key_hash, static_cast<uint32_t>(neighbors.size())});
  offsets_.push_back(neighbors_.size());
  neighbors_.insert(neighbors_.end(), neighbors.begin(), neighbors.end());
  weights_.insert(weights_.end(), weights.begin(), weights.end());
  if (weights_.empty()) return;
  weights_.resize(neighbors_.size(), 1);
  strengths_.push_back(Strength(std::span(weights_).last(neighbors.size())));
}

void CsrGraph::Append(const CsrGraph& piece) {
  if (weighted() || piece.weighted()) {
    for (NodeId id = 0; id < piece.node_count(); ++id) {
      const Row next = piece.row(id);
      AddNode(piece.node(id).key_hash, next.neighbors, next.weight_span());
    }
    return;
  }
  nodes_.insert(nodes_.end(), piece.nodes_.begin(), piece.nodes_.end());
  for (const uint64_t offset : piece.offsets_) offsets_.push_back(neighbors_.size() + offset);
  neighbors_.insert(neighbors_.end(), piece.neighbors_.begin(), piece.neighbors_.end());
}

CsrGraph FromEdges(size_t nodes, std::span<const Edge> edges) {
  std::vector<size_t> ends(nodes + 1);
  for (const Edge& edge : edges) {
    ++ends[edge.source + 1];
    ++ends[edge.target + 1];
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<size_t> next = ends;
  std::vector<std::pair<NodeId, float>> unsorted(ends.back());
  for (const auto& [source, target, weight] : edges) {
    unsorted[next[source]++] = {target, weight};
    unsorted[next[target]++] = {source, weight};
  }
  // The matrix is symmetric, so its transpose is the same rows, each in order.
  std::vector<std::pair<NodeId, float>> arcs(unsorted.size());
  for (size_t node = 0, i = 0; node < nodes; ++node) {
    for (; i < next[node]; ++i)
      arcs[ends[unsorted[i].first]++] = {static_cast<NodeId>(node), unsorted[i].second};
  }
  const bool weighted =
      std::ranges::any_of(edges, [](const Edge& edge) { return edge.weight != 1; });

  CsrGraph graph;
  graph.Reserve(nodes, arcs.size());
  std::vector<NodeId> neighbors;
  std::vector<float> weights;
  for (size_t node = 0, begin = 0; node < nodes; begin = ends[node++]) {
    const auto row = std::span(arcs).subspan(begin, ends[node] - begin);
    neighbors.clear();
    weights.clear();
    for (const auto& [neighbor, weight] : row) {
      if (weight == 0) continue;
      if (!neighbors.empty() && neighbors.back() == neighbor) {
        if (weighted) weights.back() = std::max(weights.back(), weight);
        continue;
      }
      neighbors.push_back(neighbor);
      if (weighted) weights.push_back(weight);
    }
    graph.AddNode(HashKey(std::to_string(node)), neighbors, weights);
  }
  return graph;
}

CsrGraph Union(const CsrGraph& a, const CsrGraph& b) {
  CsrGraph merged;
  std::vector<NodeId> neighbors;
  std::vector<float> weights;
  for (NodeId id = 0; id < a.node_count(); ++id) {
    MergeRows(a.row(id), b.row(id), neighbors, weights);
    merged.AddNode(a.node(id).key_hash, neighbors, weights);
  }
  return merged;
}

}  // namespace snapgraph
