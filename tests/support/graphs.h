// Small graphs for tests. A node's key is its number in decimal.

#ifndef SNAPGRAPH_TESTS_SUPPORT_GRAPHS_H_
#define SNAPGRAPH_TESTS_SUPPORT_GRAPHS_H_

#include <cstdint>
#include <map>
#include <vector>

#include "graph/csr_graph.h"

namespace snapgraph {

struct TestGraph {
  struct Edge {
    NodeId source;
    NodeId target;
    float weight = 1;
  };

  // Each node's neighbours and their weights. A repeated pair keeps its largest.
  std::vector<std::map<NodeId, float>> Rows() const;

  // Node n gets the id ids[n], or n if `ids` is empty.
  CsrGraph ToCsr(const std::vector<NodeId>& ids = {}) const;

  NodeId nodes = 0;
  std::vector<Edge> edges;
  bool directed = false;
};

struct RandomGraphOptions {
  NodeId nodes = 60;
  size_t edges = 200;
  bool weighted = false;
  bool directed = false;
  uint64_t seed = 1;
};

// With skewed degrees, and by chance self-loops, repeated pairs, dead ends and lone nodes.
TestGraph RandomGraph(const RandomGraphOptions& options);

TestGraph Cycle(NodeId nodes);
TestGraph Complete(NodeId nodes);
TestGraph Star(NodeId leaves);  // Node 0 is the centre.

std::vector<NodeId> ShuffledIds(NodeId nodes);

}  // namespace snapgraph

#endif  // SNAPGRAPH_TESTS_SUPPORT_GRAPHS_H_
