#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_COSINES_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_COSINES_H_

#include <vector>

#include "algorithms/learned/node_vectors.h"

namespace snapgraph {

// The cosines between many vectors and a fixed few; 0 where either is zero.
class Cosines {
 public:
  explicit Cosines(const NodeVectors& queries);

  // For each of the first `count` vectors, one for each query. It scales those to length 1.
  std::vector<float> Of(NodeVectors& vectors, size_t count) const;

 private:
  NodeVectors queries_;  // Of length 1, and transposed.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_COSINES_H_
