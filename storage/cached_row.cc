#include "storage/cached_row.h"

#include <algorithm>
#include <span>

namespace snapgraph {

Row CacheRow(RingCache::Pin& pin, const NodeTable& nodes, NodeId id, const DecodedRow& row) {
  const auto neighbors = std::as_bytes(std::span(row.neighbors));
  const auto weights = std::as_bytes(std::span(row.weights));
  const bool weighted = !weights.empty();
  const double sum = Strength(row.weights);
  const auto strength = std::as_bytes(std::span(&sum, weighted ? 1 : 0));

  const RingCache::Block block = pin.Allocate(strength.size() + neighbors.size() + weights.size());
  std::byte* next = block.bytes;
  for (const auto part : {strength, neighbors, weights}) next = std::ranges::copy(part, next).out;
  if (block.position != 0) nodes.row(id).Store(block.position | (weighted ? kWeightedRow : 0));
  return RowAt(block.bytes, static_cast<uint32_t>(row.neighbors.size()), weighted);
}

}  // namespace snapgraph
