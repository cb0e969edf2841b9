#include "graph/csr_graph.h"

#include <algorithm>
#include <limits>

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

CsrGraph Union(const CsrGraph& a, const CsrGraph& b) {
  const auto at = [](const Row& row, size_t i) {
    return i < row.neighbors.size() ? row.neighbors[i] : std::numeric_limits<NodeId>::max();
  };
  CsrGraph merged;
  std::vector<NodeId> neighbors;
  std::vector<float> weights;
  for (NodeId id = 0; id < a.node_count(); ++id) {
    const Row left = a.row(id);
    const Row right = b.row(id);
    neighbors.clear();
    weights.clear();
    for (size_t i = 0, j = 0; i < left.neighbors.size() || j < right.neighbors.size();) {
      const NodeId next = std::min(at(left, i), at(right, j));
      float weight = 0;
      if (at(left, i) == next) weight = left.weight(i++);
      if (at(right, j) == next) weight = std::max(weight, right.weight(j++));
      neighbors.push_back(next);
      if (left.weights != nullptr || right.weights != nullptr) weights.push_back(weight);
    }
    merged.AddNode(a.node(id).key_hash, neighbors, weights);
  }
  return merged;
}

}  // namespace snapgraph
