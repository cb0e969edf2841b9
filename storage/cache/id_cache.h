#ifndef SNAPGRAPH_STORAGE_CACHE_ID_CACHE_H_
#define SNAPGRAPH_STORAGE_CACHE_ID_CACHE_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "base/zeroed_memory.h"
#include "graph/node.h"
#include "storage/kv/keys.h"

namespace snapgraph {

// Remembers the ids of keys that were looked up, for all graphs, in a fixed number of bytes.
//
// An entry is only a hint, which the reader confirms against its own snapshot. So nothing is ever
// invalidated, and no operation takes a lock. Thread-safe.
class IdCache {
 public:
  explicit IdCache(size_t capacity_bytes);

  std::optional<NodeId> Find(const KeyDigest& digest,
                             absl::FunctionRef<bool(NodeId)> confirm) const;
  void Insert(const KeyDigest& digest, NodeId id);

  [[gnu::always_inline]] void Prefetch(const KeyDigest& digest) const {
    __builtin_prefetch(SetOf(digest));
  }

 private:
  static constexpr size_t kWays = 8;  // A set is one cache line.

  uint64_t* SetOf(const KeyDigest& digest) const {
    return &entries_[((digest.high >> 32) * sets_ >> 32) * kWays];
  }

  const size_t sets_;
  const ZeroedArray<uint64_t> entries_;  // A tag from the digest above an id; 0 if unused.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_CACHE_ID_CACHE_H_
