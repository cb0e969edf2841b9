#include "server/replication/replica_state.h"

#include <utility>

#include "base/status.h"

namespace snapgraph {

ReplicaState::Clock::duration ReplicaState::lag() const {
  const Clock::time_point since = unconfirmed;
  return since == kNever ? Clock::duration(0) : Clock::now() - since;
}

bool ReplicaState::is_ready() const {
  return is_following && confirmed.load() != kNever && lag() < kLongestLag;
}

bool ReplicaState::is_stuck() const {
  return !is_ready() && (!is_following || last_read.load() < Clock::now() - kLongestLag);
}

absl::Status ReplicaState::NotReady() const {
  std::string cause = error();
  if (cause.empty())
    cause =
        is_following && is_stuck() ? "Kafka does not answer it" : "it is catching up with the log";
  return Error(absl::StatusCode::kUnavailable,
               "this server is not ready (%s); retry, on another server too", cause);
}

std::string ReplicaState::error() const {
  const std::lock_guard lock(mutex_);
  return error_;
}

bool ReplicaState::SetError(std::string error) {
  const std::lock_guard lock(mutex_);
  std::swap(error_, error);
  return error_ != error;
}

}  // namespace snapgraph
