// Each point's nearest neighbours, by Euclidean distance.

#ifndef SNAPGRAPH_ALGORITHMS_POINTS_NEIGHBOR_SEARCH_H_
#define SNAPGRAPH_ALGORITHMS_POINTS_NEIGHBOR_SEARCH_H_

#include <cstddef>
#include <span>
#include <vector>

#include "base/status.h"
#include "base/work_context.h"
#include "graph/node.h"

namespace snapgraph {

// Rows of `dim` numbers, of size about 1 at most.
struct Points {
  size_t size() const { return values.size() / dim; }
  const float* operator[](size_t i) const { return &values[i * dim]; }

  std::span<const float> values;
  size_t dim = 1;
};

// Both return `k` other points for each point in turn. There must be more than `k` points.

// Compares all pairs. Ties go to the earlier point. It takes a second copy of the points.
absl::StatusOr<std::vector<NodeId>> ExactNeighbors(Points points, size_t k,
                                                   const WorkContext& context);

// By hnswlib's HNSW (Malkov and Yashunin, 2020), built on one thread so that the result repeats. It
// takes a second copy of the points, and about 300 bytes for each.
absl::StatusOr<std::vector<NodeId>> ApproximateNeighbors(Points points, size_t k,
                                                         const WorkContext& context);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_POINTS_NEIGHBOR_SEARCH_H_
