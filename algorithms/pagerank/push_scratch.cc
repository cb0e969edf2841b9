#include "algorithms/pagerank/push_scratch.h"

#include <bit>
#include <utility>

namespace snapgraph {

bool PushScratch::TryCoverDensely(size_t node_count) {
  if (node_count > dense_node_limit) return false;
  if (!dense_memory.GrowTo(sizeof(LocalId) * std::bit_ceil(node_count)).ok()) return false;
  dense.Cover(node_count);
  return true;
}

void PushScratch::Trim() {
  constexpr uint64_t kKeptBytes = uint64_t{64} << 20;
  if (memory.bytes() <= kKeptBytes) return;
  PushScratch fresh;
  fresh.dense_node_limit = dense_node_limit;
  fresh.kept_neighbors = kept_neighbors;
  fresh.dense = std::move(dense);
  fresh.memory = std::move(memory);
  fresh.dense_memory = std::move(dense_memory);
  *this = std::move(fresh);
  memory.ShrinkTo(0);
}

}  // namespace snapgraph
