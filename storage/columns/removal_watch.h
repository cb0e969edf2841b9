#ifndef SNAPGRAPH_STORAGE_COLUMNS_REMOVAL_WATCH_H_
#define SNAPGRAPH_STORAGE_COLUMNS_REMOVAL_WATCH_H_

#include <mutex>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "base/memory_budget.h"
#include "storage/kv/keys.h"

namespace snapgraph {

class RemovalWatches;

// Notes the keys that are removed from a graph while it lives, so that a column which is being
// computed can leave them out. Lock the graph to make it or to ask it.
class RemovalWatch {
 public:
  RemovalWatch(RemovalWatches& watches, std::string_view graph, MemoryBudget* memory);
  RemovalWatch(const RemovalWatch&) = delete;
  ~RemovalWatch();

  // Not OK if it ran out of memory, and so has missed keys.
  const absl::Status& status() const { return status_; }

  size_t size() const { return removed_.size(); }
  bool WasRemoved(std::string_view key) const { return removed_.contains(KeyDigest::Of(key, 0)); }

 private:
  friend class RemovalWatches;

  void Add(std::span<const std::string_view> keys);

  RemovalWatches& watches_;
  const std::string graph_;
  MemoryReservation memory_;
  absl::flat_hash_set<KeyDigest, KeyDigest::Hash> removed_;
  absl::Status status_;
};

// Thread-safe.
class RemovalWatches {
 public:
  // Lock the graph first.
  void Notify(std::string_view graph, std::span<const std::string_view> removed);

 private:
  friend class RemovalWatch;

  std::mutex mutex_;
  std::set<RemovalWatch*> watches_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COLUMNS_REMOVAL_WATCH_H_
