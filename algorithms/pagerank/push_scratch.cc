#include "algorithms/pagerank/push_scratch.h"

#include <utility>

namespace snapgraph {

void PushScratch::Trim() {
  constexpr size_t kKeptNodes = size_t{1} << 20;
  if (nodes.capacity() <= kKeptNodes && neighbors.capacity() <= 4 * kKeptNodes) return;
  PushScratch fresh;
  fresh.dense_node_limit = dense_node_limit;
  fresh.kept_neighbors = kept_neighbors;
  fresh.dense = std::move(dense);
  *this = std::move(fresh);
}

}  // namespace snapgraph
