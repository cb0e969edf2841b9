#include "server/replication/outbox.h"

#include <algorithm>
#include <utility>

#include "base/reason.h"
#include "base/status.h"

namespace snapgraph {

void Outbox::Open(uint64_t cluster) {
  const std::lock_guard lock(mutex_);
  cluster_ = cluster;
}

void Outbox::Close() {
  const std::lock_guard lock(mutex_);
  cluster_ = 0;
  for (auto& [sequence, pending] : pending_)
    Fail(pending, absl::UnavailableError("the server is stopping"));
  producer_->Poll(std::chrono::seconds(1));
}

// Requires mutex_, so that the records reach the producer in the order of their numbers.
absl::StatusOr<Outbox::Pending*> Outbox::Produce(records::LogRecord& record) {
  if (cluster_ == 0) return state_.NotReady();
  record.set_cluster(cluster_);
  record.set_sender(self_);
  record.set_sequence(++sequence_);
  record.set_applied(state_.applied);
  const ReplicaState::Clock::time_point now = ReplicaState::Clock::now();
  if (state_.unconfirmed.load() == ReplicaState::kNever) state_.unconfirmed = now;
  if (const absl::Status status = producer_->Send(record.SerializeAsString(), sequence_);
      !status.ok())
    return absl::UnavailableError(status.message());
  return &(pending_[sequence_] = {now});
}

void Outbox::Send(records::LogRecord record) {
  const std::lock_guard lock(mutex_);
  Produce(record).IgnoreError();  // The lag shows it.
}

absl::StatusOr<Applied> Outbox::Submit(records::LogRecord record) {
  std::unique_lock lock(mutex_);
  if (!state_.is_ready()) return state_.NotReady();
  SG_ASSIGN_OR_RETURN(Pending* const pending, Produce(record));
  std::future<absl::StatusOr<Applied>> outcome = pending->waiter.emplace().get_future();
  lock.unlock();
  return outcome.get();
}

void Outbox::Fail(Pending& pending, const absl::Status& cause) {
  if (!pending.waiter) return;
  pending.waiter->set_value(WithReason(
      kUnconfirmed,
      Error(absl::StatusCode::kUnavailable,
            "the change was not confirmed, and may yet take effect: %s", cause.message())));
  pending.waiter.reset();
}

void Outbox::Confirm(uint64_t sequence, absl::StatusOr<Applied> outcome) {
  const std::lock_guard lock(mutex_);
  const auto found = pending_.find(sequence);
  if (found == pending_.end()) return;
  for (auto lost = pending_.begin(); lost != found; lost = pending_.erase(lost)) {
    if (lost->second.waiter)
      lost->second.waiter->set_value(
          absl::UnavailableError("Kafka did not take the change; retry"));
  }
  Pending pending = std::move(found->second);
  pending_.erase(found);
  state_.unconfirmed = pending_.empty() ? ReplicaState::kNever : pending_.begin()->second.sent;
  state_.confirmed = pending.sent;
  if (pending.waiter) pending.waiter->set_value(std::move(outcome));
}

void Outbox::Poll() {
  const std::lock_guard lock(mutex_);
  for (const auto& [sequence, status] : producer_->Poll()) {
    const auto found = pending_.find(sequence);
    if (found == pending_.end()) continue;
    found->second.is_reported = true;
    if (!status.ok()) Fail(found->second, status);
  }
  if (!state_.is_stuck()) return;
  const absl::Status cause = state_.NotReady();
  for (auto& [sequence, pending] : pending_) Fail(pending, cause);
}

bool Outbox::is_backed_up() const {
  const std::lock_guard lock(mutex_);
  const auto since = ReplicaState::Clock::now() - std::chrono::seconds(2);
  return std::ranges::any_of(pending_, [&](const auto& entry) {
    return !entry.second.is_reported && entry.second.sent < since;
  });
}

}  // namespace snapgraph
