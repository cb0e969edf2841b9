#include "server/runtime/idle_cache.h"

#include <vector>

namespace snapgraph {

absl::StatusOr<IdleCache::Value> IdleCache::Get(const std::shared_ptr<const void>& source,
                                                uint64_t version,
                                                absl::FunctionRef<absl::StatusOr<Value>()> make,
                                                const Cancellation& cancellation) {
  std::unique_lock lock(mutex_);
  std::shared_ptr<Entry>& slot = entries_[source];
  if (!slot) slot = std::make_shared<Entry>();
  const std::shared_ptr<Entry> entry = slot;
  entry->used = Clock::now();
  lock.unlock();

  std::unique_lock making(entry->making, std::defer_lock);
  while (!making.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(10)))
    SG_RETURN_IF_ERROR(cancellation.Check());
  if (!entry->value || entry->version != version) {
    entry->value.reset();
    SG_ASSIGN_OR_RETURN(entry->value, make());
    entry->version = version;
  }
  return entry->value;
}

void IdleCache::Trim() {
  std::vector<std::shared_ptr<Entry>> dropped;  // Freed without the lock.
  const std::lock_guard lock(mutex_);
  std::erase_if(entries_, [&](const auto& each) {
    const bool goes =
        each.first.expired() || Clock::now() - each.second->used > std::chrono::minutes(10);
    if (goes) dropped.push_back(each.second);
    return goes;
  });
}

}  // namespace snapgraph
