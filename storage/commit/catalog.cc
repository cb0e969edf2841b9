#include "storage/commit/catalog.h"

#include <utility>

#include "base/reason.h"
#include "base/text.h"

namespace snapgraph {

absl::Status NoSuchGraph(std::string_view name) {
  if (name.find(kRevisionMark) != std::string_view::npos) {
    return WithReason(
        kNoSuchGraph,
        Error(absl::StatusCode::kNotFound,
              "%s names a revision, which can only be read; name the graph itself", Quoted(name)));
  }
  return WithReason(
      kNoSuchGraph,
      Error(absl::StatusCode::kNotFound,
            "there is no graph named %s; list the graphs, or import or create it first",
            Quoted(name)));
}

std::shared_ptr<const Revision> Catalog::Find(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  const auto found = graphs_.find(name);
  return found == graphs_.end() ? nullptr : found->second;
}

absl::StatusOr<std::shared_ptr<const Snapshot>> Catalog::Pin(std::string_view name) const {
  const size_t mark = name.find(kRevisionMark);
  if (mark == std::string_view::npos) return PinCurrent(name);
  if (std::shared_ptr<const Snapshot> leased = leases_.Find(name)) return leased;
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> current, PinCurrent(name.substr(0, mark)));
  if (PinnedName(current->record) == name) return current;
  return WithReason(kNotPinned,
                    Error(absl::StatusCode::kAborted,
                          "this server does not hold %s: it was not pinned, its lease has ended, "
                          "or the server has restarted since; pin the graph again",
                          Quoted(name)));
}

// Under the lock, no write-back can come between the revision and the view.
absl::StatusOr<std::shared_ptr<const Snapshot>> Catalog::PinCurrent(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  const auto found = graphs_.find(name);
  if (found == graphs_.end()) return NoSuchGraph(name);
  SG_RETURN_IF_ERROR(found->second->status);
  return SnapshotOf(found->second);
}

std::shared_ptr<const Snapshot> Catalog::SnapshotOf(
    std::shared_ptr<const Revision> revision) const {
  return std::make_shared<const Snapshot>(
      Snapshot{database_.Latest(), std::move(revision), row_cache_, id_cache_});
}

std::vector<GraphRecord> Catalog::List(std::string_view after, size_t limit) const {
  const std::lock_guard lock(mutex_);
  std::vector<GraphRecord> records;
  for (auto it = graphs_.upper_bound(after); it != graphs_.end() && records.size() < limit; ++it) {
    records.push_back(it->second->record);
  }
  return records;
}

void Catalog::Publish(const GraphWriteLock& lock, std::shared_ptr<const Revision> next) {
  std::shared_ptr<const Revision> old;  // Released outside the mutex, since that may take long.
  const std::lock_guard publishing(mutex_);
  const auto entry = graphs_.try_emplace(lock.name()).first;
  old = std::exchange(entry->second, std::move(next));
  if (!entry->second) graphs_.erase(entry);
}

Catalog::GraphWriteLock::GraphWriteLock(Catalog& catalog, std::string_view name)
    : catalog_(catalog), name_(name) {
  std::unique_lock lock(catalog_.mutex_);
  LockQueue& queue = catalog_.lock_queues_[name_];
  const uint64_t ticket = queue.tickets++;
  catalog_.unlocked_.wait(lock, [&] { return queue.serving == ticket; });
}

Catalog::GraphWriteLock::~GraphWriteLock() {
  const std::lock_guard lock(catalog_.mutex_);
  LockQueue& queue = catalog_.lock_queues_[name_];
  if (++queue.serving == queue.tickets) catalog_.lock_queues_.erase(name_);
  catalog_.unlocked_.notify_all();
}

}  // namespace snapgraph
