#include "server/replication/purges.h"

#include <pthread.h>

#include <algorithm>
#include <utility>

#include "base/log.h"

namespace snapgraph {

Purges::Purges(Store& store, std::function<void()> announce)
    : store_(store),
      announce_(std::move(announce)),
      thread_([this](const std::stop_token& stop) { Run(stop); }) {}

void Purges::Stop() {
  cancellation_.Cancel();
  thread_ = {};
}

void Purges::Load(const records::Membership& membership) {
  for (const auto& purge : membership.pending_purges()) Add(purge.position(), purge.graph());
  const std::lock_guard lock(mutex_);
  last_ = std::max(last_, membership.last_purge());
}

void Purges::Save(records::Membership& membership) const {
  const std::lock_guard lock(mutex_);
  membership.mutable_pending_purges()->Assign(pending_.begin(), pending_.end());
  membership.set_last_purge(std::min(last_, membership.position()));
}

void Purges::Add(uint64_t position, const std::string& graph) {
  const std::lock_guard lock(mutex_);
  if (position <= last_) return;
  last_ = position;
  pending_.emplace_back().set_position(position);
  pending_.back().set_graph(graph);
  changed_.notify_one();
}

uint64_t Purges::DoneThrough(uint64_t checkpoint) const {
  const std::lock_guard lock(mutex_);
  return pending_.empty() ? checkpoint : std::min(checkpoint, pending_.front().position() - 1);
}

std::string Purges::error() const {
  const std::lock_guard lock(mutex_);
  return error_;
}

void Purges::Run(const std::stop_token& stop) {
  pthread_setname_np(pthread_self(), "log-purge");
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !pending_.empty(); }) && !stop.stop_requested()) {
    const std::string graph = pending_.front().graph();
    lock.unlock();
    const absl::Status status = graph.empty() ? store_.database().AwaitOlderViews(cancellation_)
                                              : store_.Purge(graph, cancellation_);
    lock.lock();
    if (status.ok() || absl::IsNotFound(status)) {
      if (!graph.empty()) Log(Severity::kInfo, "purged", {{"graph", graph}});
      pending_.pop_front();
      error_.clear();
      lock.unlock();
      announce_();
      lock.lock();
      continue;
    }
    const bool will_pass = absl::IsUnavailable(status) || absl::IsCancelled(status);
    if (!will_pass && std::exchange(error_, std::string(status.message())).empty())
      Log(Severity::kError, "purge_failed", {{"graph", graph}, {"error", status.ToString()}});
    changed_.wait_for(lock, stop, std::chrono::seconds(will_pass ? 1 : 10), [] { return false; });
  }
}

}  // namespace snapgraph
