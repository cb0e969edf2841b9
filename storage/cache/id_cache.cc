#include "storage/cache/id_cache.h"

#include <algorithm>
#include <atomic>

namespace snapgraph {
namespace {

uint64_t TagOf(const KeyDigest& digest) { return (digest.low >> 32) | 1; }

}  // namespace

IdCache::IdCache(size_t capacity_bytes)
    : sets_(std::max<size_t>(capacity_bytes / (kWays * sizeof(uint64_t)), 1)),
      entries_(MakeZeroedArray<uint64_t>(sets_ * kWays)) {}

std::optional<NodeId> IdCache::Find(const KeyDigest& digest,
                                    absl::FunctionRef<bool(NodeId)> confirm) const {
  uint64_t* const set = SetOf(digest);
  for (size_t way = 0; way < kWays; ++way) {
    const uint64_t entry = std::atomic_ref(set[way]).load(std::memory_order_relaxed);
    const auto id = static_cast<NodeId>(entry);
    if (entry >> 32 == TagOf(digest) && confirm(id)) return id;
  }
  return std::nullopt;
}

void IdCache::Insert(const KeyDigest& digest, NodeId id) {
  // The newest entry goes first and the oldest falls out. A race can only lose or repeat a hint.
  uint64_t* const set = SetOf(digest);
  uint64_t entry = TagOf(digest) << 32 | id;
  for (size_t way = 0; way < kWays && entry != 0; ++way) {
    entry = std::atomic_ref(set[way]).exchange(entry, std::memory_order_relaxed);
  }
}

}  // namespace snapgraph
