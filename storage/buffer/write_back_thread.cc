#include "storage/buffer/write_back_thread.h"

#include <pthread.h>

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "base/log.h"
#include "base/machine.h"
#include "storage/buffer/write_back.h"

namespace snapgraph {
namespace {

constexpr std::chrono::seconds kLongestBuffered(30);
constexpr std::chrono::seconds kRetryAfter(1);

}  // namespace

void WriteBackThread::Start() {
  thread_ = std::thread([this] {
    pthread_setname_np(pthread_self(), "write-back");
    LowerThreadPriority(kBackgroundNiceness);
    Run();
  });
}

WriteBackThread::~WriteBackThread() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  has_work_.notify_one();
  thread_.join();
  const auto names = std::views::keys(backlogs_);
  for (const std::string& graph : std::vector(names.begin(), names.end())) {
    // After a failure, the log still has everything.
    while (backlogs_.contains(graph) && WriteBack(graph).ok()) {
    }
  }
}

void WriteBackThread::Track(const std::string& graph, const Revision* revision) {
  const auto bytes_of = [](const BufferedWrites& writes) {
    return writes.buffer ? writes.buffer->bytes() : 0;
  };
  std::shared_ptr<const Revision> released;  // Outside the lock, since that may take long.
  const std::lock_guard lock(mutex_);
  Backlog& backlog = backlogs_[graph];
  const uint64_t before = backlog.bytes();
  const uint64_t active = revision == nullptr ? 0 : bytes_of(revision->active);
  if (backlog.active_bytes == 0 && backlog.failure.ok())
    backlog.due = Clock::now() + kLongestBuffered;
  backlog.active_bytes = active;
  backlog.frozen_bytes = revision == nullptr ? 0 : bytes_of(revision->frozen);
  if (backlog.frozen_bytes == 0) {
    released = std::move(backlog.frozen_at);
    backlog.failure = absl::OkStatus();
  }
  stats_.buffered_bytes += backlog.bytes() - before;
  if (backlog.bytes() < before) has_room_.notify_all();
  if (stats_.buffered_bytes >= limit_ / 2) has_work_.notify_one();
  if (backlog.bytes() == 0) backlogs_.erase(graph);
}

// Requires mutex_.
bool WriteBackThread::MustWait(std::string_view graph) const {
  if (stats_.buffered_bytes <= limit_) return false;
  uint64_t own = 0;
  uint64_t total = 0;
  uint64_t largest = 0;
  for (const auto& [name, backlog] : backlogs_) {
    if (name != graph && !backlog.failure.ok()) continue;
    if (name == graph) own = backlog.bytes();
    total += backlog.bytes();
    largest = std::max(largest, backlog.bytes());
  }
  return total > limit_ && (own == largest || total - largest > limit_ / 2);
}

absl::Status WriteBackThread::AwaitRoom(std::string_view graph) {
  std::unique_lock lock(mutex_);
  if (!thread_.joinable() || !MustWait(graph)) return absl::OkStatus();
  ++stats_.waits;
  while (MustWait(graph)) {
    if (const auto own = backlogs_.find(graph); own != backlogs_.end())
      SG_RETURN_IF_ERROR(own->second.failure);
    has_room_.wait(lock);
  }
  return absl::OkStatus();
}

WriteBackThread::Stats WriteBackThread::stats() const {
  const std::lock_guard lock(mutex_);
  return stats_;
}

// Requires mutex_.
std::optional<std::string> WriteBackThread::NextGraph() const {
  const Clock::time_point now = Clock::now();
  uint64_t total = 0;
  const decltype(backlogs_)::value_type* largest = nullptr;
  const decltype(backlogs_)::value_type* most_overdue = nullptr;
  for (const auto& entry : backlogs_) {
    const Backlog& backlog = entry.second;
    if (backlog.due <= now && (most_overdue == nullptr || backlog.due < most_overdue->second.due))
      most_overdue = &entry;
    if (!backlog.failure.ok()) continue;
    total += backlog.bytes();
    if (largest == nullptr || backlog.bytes() > largest->second.bytes()) largest = &entry;
  }
  const auto* next = total >= limit_ / 2 && largest != nullptr ? largest : most_overdue;
  return next == nullptr ? std::nullopt : std::optional(next->first);
}

// Returns the snapshot to write back, or null if there is none. After a failure it is the same one.
std::shared_ptr<const Snapshot> WriteBackThread::Freeze(const std::string& graph) {
  const Catalog::GraphWriteLock graph_lock(catalog_, graph);
  const std::shared_ptr<const Revision> current = catalog_.Find(graph);
  if (!current || !current->is_buffered()) return nullptr;
  if (!current->frozen.buffer) {
    const auto next = std::make_shared<Revision>(current->Fork());
    next->frozen = std::exchange(next->active, {});
    next->frozen.edits = next->frozen.buffer->edits().size();  // With any that were undone.
    catalog_.Publish(graph_lock, next);
    Track(graph, next.get());
    const std::lock_guard lock(mutex_);
    backlogs_.at(graph).frozen_at = next;
  }
  const std::lock_guard lock(mutex_);
  return catalog_.SnapshotOf(backlogs_.at(graph).frozen_at);
}

absl::Status WriteBackThread::WriteBack(const std::string& graph) {
  const std::shared_ptr<const Snapshot> frozen = Freeze(graph);
  if (!frozen) return absl::OkStatus();
  const auto write = PrepareWriteBack(database_, *frozen);
  {
    const Catalog::GraphWriteLock graph_lock(catalog_, graph);
    const std::shared_ptr<const Revision> current = catalog_.Find(graph);
    // Any entry but a batch has written the buffer back itself, or has made it pointless.
    if (!current || current->frozen.buffer != frozen->revision->frozen.buffer)
      return absl::OkStatus();
    const absl::Status status = write.ok() ? (*write)->Commit() : write.status();
    if (!status.ok()) {
      const std::lock_guard lock(mutex_);
      Backlog& backlog = backlogs_.at(graph);
      if (std::exchange(backlog.failure, status).ok())
        Log(Severity::kError, "write_back_failed",
            {{"graph", graph}, {"error", status.ToString()}});
      backlog.due = Clock::now() + kRetryAfter;
      ++stats_.failures;
      has_room_.notify_all();
      return status;
    }
    const auto next = std::make_shared<Revision>(current->Fork());
    next->frozen = {};
    catalog_.Publish(graph_lock, next);
    Track(graph, next.get());
    const std::lock_guard lock(mutex_);
    ++stats_.write_backs;
  }
  TrimLog(database_, frozen->record).IgnoreError();  // The next one deletes what is left.
  return absl::OkStatus();
}

void WriteBackThread::Run() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    const std::optional<std::string> graph = NextGraph();
    if (!graph) {
      has_work_.wait_for(lock, kRetryAfter);
      continue;
    }
    lock.unlock();
    WriteBack(*graph).IgnoreError();  // The backlog has it.
    lock.lock();
  }
}

}  // namespace snapgraph
