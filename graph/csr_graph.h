#ifndef SNAPGRAPH_GRAPH_CSR_GRAPH_H_
#define SNAPGRAPH_GRAPH_CSR_GRAPH_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "graph/node.h"
#include "graph/row.h"

namespace snapgraph {

// A whole graph in flat arrays (compressed sparse rows). A LocalGraph, and the input of the
// whole-graph algorithms. Safe to read from many threads.
class CsrGraph {
 public:
  void Reserve(size_t nodes, size_t arcs);

  // Adds the next node, with its out-edges. `neighbors` ascend; empty `weights` are all 1.
  void AddNode(uint64_t key_hash, std::span<const NodeId> neighbors,
               std::span<const float> weights);

  // Adds all the nodes of `piece`, whose neighbours have this graph's ids.
  void Append(const CsrGraph& piece);

  size_t node_count() const { return nodes_.size(); }
  bool weighted() const { return !weights_.empty(); }
  const NodeInfo& node(NodeId id) const { return nodes_[id]; }
  std::span<const NodeId> all_neighbors() const { return neighbors_; }  // Row after row.

  Row row(NodeId id) const {
    const uint64_t begin = offsets_[id];
    const uint32_t degree = nodes_[id].degree;
    if (weights_.empty()) {
      return {{neighbors_.data() + begin, degree}, nullptr, static_cast<double>(degree)};
    }
    return {{neighbors_.data() + begin, degree}, weights_.data() + begin, strengths_[id]};
  }

  // Of what row() itself reads.
  [[gnu::always_inline]] void PrefetchPlace(NodeId id) const {
    __builtin_prefetch(&offsets_[id]);
    __builtin_prefetch(&nodes_[id]);
  }

  absl::Status ReadRows(std::span<const NodeId> nodes, std::span<Row> rows) const {
    for (size_t i = 0; i < nodes.size(); ++i) rows[i] = row(nodes[i]);
    return absl::OkStatus();
  }

 private:
  std::vector<NodeInfo> nodes_;
  std::vector<uint64_t> offsets_;
  std::vector<NodeId> neighbors_;
  std::vector<float> weights_;  // Empty, like strengths_, until a row brings weights.
  std::vector<double> strengths_;
};

struct Edge {
  NodeId source = 0;
  NodeId target = 0;
  float weight = 1;
};

// The undirected graph of these edges, between ids below `nodes`; a node's key is its id in
// decimal. A repeated pair keeps its largest weight, and a weight of 0 is no edge.
CsrGraph FromEdges(size_t nodes, std::span<const Edge> edges);

// Every edge of `a` or `b`, with the larger of its weights. Both have the same nodes. With a graph
// and its transpose, this reads a directed graph as undirected.
CsrGraph Union(const CsrGraph& a, const CsrGraph& b);

}  // namespace snapgraph

#endif  // SNAPGRAPH_GRAPH_CSR_GRAPH_H_
