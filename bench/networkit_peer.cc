#include "bench/networkit_peer.h"

#include <memory>
#include <networkit/graph/Graph.hpp>
#include <networkit/scd/ApproximatePageRank.hpp>

namespace snapgraph {

PeerPush NetworKitPush(const CsrGraph& graph, double lazy_alpha, double epsilon) {
  auto copy = std::make_shared<NetworKit::Graph>(graph.node_count());
  for (NodeId id = 0; id < graph.node_count(); ++id) {
    for (const NodeId neighbor : graph.row(id).neighbors) {
      if (id <= neighbor) copy->addEdge(id, neighbor);
    }
  }
  // The object keeps its residuals between runs, so each seed needs a new one.
  return [copy, lazy_alpha, epsilon](NodeId seed) {
    return NetworKit::ApproximatePageRank(*copy, lazy_alpha, epsilon).run(seed);
  };
}

}  // namespace snapgraph
