#include "algorithms/communities/cluster_quality.h"

#include <Eigen/Core>
#include <algorithm>
#include <vector>

namespace snapgraph {

ClusterQuality MeasureClusters(const CsrGraph& graph, std::span<const uint32_t> cluster_of) {
  Eigen::VectorXd volumes = Eigen::VectorXd::Zero(std::ranges::max(cluster_of) + 1);
  std::vector<bool> used(volumes.size());
  double cut = 0;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    const Row row = graph.row(node);
    used[cluster_of[node]] = true;
    volumes[cluster_of[node]] += row.strength;
    for (size_t k = 0; k < row.neighbors.size(); ++k)
      cut += cluster_of[row.neighbors[k]] == cluster_of[node] ? 0 : row.weight(k);
  }
  const double volume = volumes.sum();
  return {1 - cut / volume - (volumes / volume).squaredNorm(), cut / volume,
          static_cast<size_t>(std::ranges::count(used, true))};
}

}  // namespace snapgraph
