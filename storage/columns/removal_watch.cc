#include "storage/columns/removal_watch.h"

#include <cstdint>

namespace snapgraph {

RemovalWatch::RemovalWatch(RemovalWatches& watches, std::string_view graph, MemoryBudget* memory)
    : watches_(watches), graph_(graph), memory_(memory, /*small_bytes=*/uint64_t{64} << 10) {
  const std::lock_guard lock(watches_.mutex_);
  watches_.watches_.insert(this);
}

RemovalWatch::~RemovalWatch() {
  const std::lock_guard lock(watches_.mutex_);
  watches_.watches_.erase(this);
}

void RemovalWatch::Add(std::span<const std::string_view> keys) {
  constexpr uint64_t kKeyBytes = 60;  // In a set that is doubling.
  status_.Update(memory_.GrowTo(kKeyBytes * (removed_.size() + keys.size())));
  if (!status_.ok()) return;
  for (const std::string_view key : keys) removed_.insert(KeyDigest::Of(key, 0));
}

void RemovalWatches::Notify(std::string_view graph, std::span<const std::string_view> removed) {
  if (removed.empty()) return;
  const std::lock_guard lock(mutex_);
  for (RemovalWatch* watch : watches_) {
    if (watch->graph_ == graph) watch->Add(removed);
  }
}

}  // namespace snapgraph
