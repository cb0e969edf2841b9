#include "storage/commit/leases.h"

#include <algorithm>
#include <utility>

#include "base/status.h"

namespace snapgraph {

std::string PinnedName(const GraphRecord& graph) {
  return graph.name + kRevisionMark + std::to_string(graph.revision);
}

absl::Status Leases::CheckRoom() const {
  if (size() < kLimit) return absl::OkStatus();
  return Error(absl::StatusCode::kResourceExhausted,
               "%d revisions are pinned, which is the limit; list the pins, and unpin one", kLimit);
}

void Leases::Hold(uint64_t id, std::shared_ptr<const Snapshot> snapshot,
                  std::chrono::milliseconds idle) {
  std::string name = PinnedName(snapshot->record);
  const std::lock_guard lock(mutex_);
  leases_.try_emplace(id, Lease{std::move(name), std::move(snapshot), idle});
}

void Leases::Release(uint64_t id) {
  std::unique_lock lock(mutex_);
  const auto released = leases_.extract(id);
  lock.unlock();  // Freeing a revision may take long.
}

// Requires mutex_.
std::shared_ptr<const Snapshot> Leases::Use(std::string_view pinned_name) {
  std::shared_ptr<const Snapshot> found;
  for (auto& [id, lease] : leases_) {
    if (lease.name != pinned_name) continue;
    lease.renewed = Clock::now();
    lease.was_used = true;
    found = lease.snapshot;
  }
  return found;
}

std::shared_ptr<const Snapshot> Leases::Find(std::string_view pinned_name) {
  const std::lock_guard lock(mutex_);
  return Use(pinned_name);
}

std::vector<uint64_t> Leases::TakeUsed() {
  const std::lock_guard lock(mutex_);
  std::vector<uint64_t> used;
  for (auto& [id, lease] : leases_) {
    if (std::exchange(lease.was_used, false)) used.push_back(id);
  }
  return used;
}

void Leases::Renew(std::span<const uint64_t> ids) {
  const std::lock_guard lock(mutex_);
  for (const uint64_t id : ids) {
    if (const auto found = leases_.find(id); found != leases_.end())
      found->second.renewed = Clock::now();
  }
}

void Leases::Expire() {
  std::vector<uint64_t> expired;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [id, lease] : leases_) {
      if (lease.snapshot.use_count() > 1) Use(lease.name);  // A long call is reading it.
    }
    const Clock::time_point now = Clock::now();
    for (const auto& [id, lease] : leases_) {
      if (now - lease.renewed > lease.idle || now - lease.start > std::chrono::days(1))
        expired.push_back(id);
    }
  }
  for (const uint64_t id : expired) Release(id);
}

bool Leases::ReleaseOldest() {
  std::unique_lock lock(mutex_);
  if (leases_.empty()) return false;
  const uint64_t id = std::ranges::min_element(leases_, {}, [](const auto& entry) {
                        return entry.second.start;
                      })->first;
  lock.unlock();
  Release(id);
  return true;
}

std::vector<Leases::Held> Leases::List() const {
  const std::lock_guard lock(mutex_);
  std::vector<Held> held;
  held.reserve(leases_.size());
  for (const auto& [id, lease] : leases_)
    held.push_back({id, lease.name, lease.snapshot->record.revision});
  std::ranges::stable_sort(held, {}, &Held::name);
  return held;
}

size_t Leases::size() const {
  const std::lock_guard lock(mutex_);
  return leases_.size();
}

}  // namespace snapgraph
