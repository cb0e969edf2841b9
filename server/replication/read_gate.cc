#include "server/replication/read_gate.h"

#include <utility>

#include "base/status.h"

namespace snapgraph {

bool ReadGate::Passes(const Freshness& freshness, Clock::time_point arrival) const {
  const Clock::time_point confirmed = state_.confirmed;
  if (confirmed == ReplicaState::kNever || state_.applied < freshness.position) return false;
  if (freshness.max_lag) return confirmed > arrival - *freshness.max_lag;
  return freshness.position != 0 || confirmed > arrival;
}

// At most one is under way. If it is lost, the next heartbeat stands in for it.
void ReadGate::SendBarrier() {
  Clock::time_point sent = barrier_sent_;
  if (sent > state_.confirmed.load() || !barrier_sent_.compare_exchange_strong(sent, Clock::now()))
    return;
  records::LogRecord barrier;
  barrier.mutable_barrier();
  outbox_.Send(std::move(barrier));
}

bool ReadGate::IsFresh(const Freshness& freshness) {
  const Clock::time_point now = Clock::now();
  if (!Passes(freshness, now)) return false;
  // Ahead of need, so that steady reads never wait.
  if (freshness.max_lag && state_.confirmed.load() < now - *freshness.max_lag / 2) SendBarrier();
  return true;
}

void ReadGate::Await(const Freshness& freshness, std::function<void(const absl::Status&)> done) {
  {
    const std::lock_guard lock(mutex_);
    waiters_.push_back({freshness, Clock::now(), std::move(done)});
  }
  Update();
}

void ReadGate::Update() {
  // A position from a reply is in the log already, and arrives without help.
  constexpr std::chrono::milliseconds kPositionWait(100);
  std::vector<std::pair<Waiter, absl::Status>> ended;
  bool needs_barrier = false;
  {
    const std::lock_guard lock(mutex_);
    for (Waiter& waiter : std::exchange(waiters_, {})) {
      const bool has_log_end = state_.confirmed.load() > waiter.arrival;
      if (Passes(waiter.freshness, waiter.arrival)) {
        ended.emplace_back(std::move(waiter), absl::OkStatus());
      } else if (has_log_end) {
        absl::Status status = InvalidArgument(
            "position %d is past the end of this cluster's log; pass one from its own replies",
            waiter.freshness.position);
        ended.emplace_back(std::move(waiter), std::move(status));
      } else if (!state_.is_ready()) {
        ended.emplace_back(std::move(waiter), state_.NotReady());
      } else {
        needs_barrier |= state_.applied >= waiter.freshness.position ||
                         Clock::now() - waiter.arrival > kPositionWait;
        waiters_.push_back(std::move(waiter));
      }
    }
  }
  if (needs_barrier) SendBarrier();
  for (const auto& [waiter, status] : ended) waiter.done(status);
}

}  // namespace snapgraph
