#ifndef SNAPGRAPH_ALGORITHMS_COMMUNITIES_CLUSTER_QUALITY_H_
#define SNAPGRAPH_ALGORITHMS_COMMUNITIES_CLUSTER_QUALITY_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "graph/csr_graph.h"

namespace snapgraph {

struct ClusterQuality {
  double modularity = 0;
  double conductance = 0;  // The clusters' mean, by volume: the share of the weight that is cut.
  size_t clusters = 0;     // Those that are not empty.
};

// `graph` is undirected and has an edge.
ClusterQuality MeasureClusters(const CsrGraph& graph, std::span<const uint32_t> cluster_of);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_COMMUNITIES_CLUSTER_QUALITY_H_
