#include "storage/cache/cached_row.h"

#include <algorithm>
#include <span>

namespace snapgraph {
namespace {

// Without a slot, the row is private to the pin.
Row PutRow(RingCache::Pin& pin, const NodeTable::Slot* slot, std::span<const std::byte> prefix,
           const DecodedRow& row) {
  const auto neighbors = std::as_bytes(std::span(row.neighbors));
  const auto weights = std::as_bytes(std::span(row.weights));
  const auto stamps = std::as_bytes(std::span(row.stamps));
  const bool weighted = !weights.empty();
  const RingCache::Position flags =
      (weighted ? kWeightedRow : 0) | (stamps.empty() ? 0 : kStampedRow);
  const double sum = Strength(row.weights);
  const auto strength = std::as_bytes(std::span(&sum, weighted ? 1 : 0));

  const size_t size =
      prefix.size() + stamps.size() + strength.size() + neighbors.size() + weights.size();
  const RingCache::Block block = slot != nullptr ? pin.Allocate(size) : pin.AllocatePrivate(size);
  std::byte* next = block.bytes;
  for (const auto part : {prefix, stamps, strength, neighbors, weights})
    next = std::ranges::copy(part, next).out;
  if (slot != nullptr && block.position != 0) slot->Store(block.position | flags);
  return RowAt(block.bytes + prefix.size(), static_cast<uint32_t>(row.neighbors.size()), flags);
}

}  // namespace

Row CacheRow(RingCache::Pin& pin, const NodeTable& nodes, NodeId id, const DecodedRow& row) {
  return PutRow(pin, &nodes.row(id), {}, row);
}

Row LendRow(RingCache::Pin& pin, const DecodedRow& row) { return PutRow(pin, nullptr, {}, row); }

std::optional<Row> FindWalkRow(const RingCache::Pin& pin, const NodeTable::Slot& slot) {
  const RingCache::Position position = slot.Load();
  const std::byte* bytes = pin.Find(position & ~kRowFlags);
  if (bytes == nullptr) return std::nullopt;
  const auto length = static_cast<uint32_t>(*reinterpret_cast<const uint64_t*>(bytes));
  return RowAt(bytes + sizeof(uint64_t), length, position);
}

Row CacheWalkRow(RingCache::Pin& pin, const NodeTable::Slot& slot, const DecodedRow& row) {
  const uint64_t length = row.neighbors.size();
  return PutRow(pin, &slot, std::as_bytes(std::span(&length, 1)), row);
}

}  // namespace snapgraph
