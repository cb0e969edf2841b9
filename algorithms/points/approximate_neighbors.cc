// hnswlib defines functions in its header, so no other file may include it.
#include <hnswlib/hnswlib.h>

#include <algorithm>

#include "algorithms/points/neighbor_search.h"

namespace snapgraph {

absl::StatusOr<std::vector<NodeId>> ApproximateNeighbors(Points points, size_t k,
                                                         const WorkContext& context) {
  const size_t size = points.size();
  const auto share = [&](size_t i) { return static_cast<double>(i) / static_cast<double>(size); };
  hnswlib::L2Space space(points.dim);
  hnswlib::HierarchicalNSW<float> index(&space, size, /*M=*/16, /*ef_construction=*/100);
  for (size_t i = 0; i < size; ++i) {
    SG_RETURN_IF_ERROR(context.Reach(0.7 * share(i)));
    index.addPoint(points[i], i);
  }
  index.setEf(std::max<size_t>(64, 2 * k));

  std::vector<NodeId> neighbors(size * k);
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(size, [&](size_t i) {
    size_t found = 0;
    for (const auto& [distance, other] : index.searchKnnCloserFirst(points[i], k + 1)) {
      if (other != i && found < k) neighbors[i * k + found++] = static_cast<NodeId>(other);
    }
    // Among many equal points the search can come back short. A repeat adds no edge.
    for (; found < k; ++found)
      neighbors[i * k + found] = found > 0 ? neighbors[i * k] : static_cast<NodeId>((i + 1) % size);
    return context.Reach(0.7 + 0.3 * share(i));
  }));
  return neighbors;
}

}  // namespace snapgraph
