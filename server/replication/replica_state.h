#ifndef SNAPGRAPH_SERVER_REPLICATION_REPLICA_STATE_H_
#define SNAPGRAPH_SERVER_REPLICATION_REPLICA_STATE_H_

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

#include "absl/status/status.h"

namespace snapgraph {

// Where this server stands in the log. Its threads share it.
class ReplicaState {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::time_point kNever{};

  // A server whose own record has not come back for this long is behind, or cut off.
  static constexpr std::chrono::seconds kLongestLag{5};

  Clock::duration lag() const;
  bool is_ready() const;
  // Not ready, and not merely busy applying what it has read.
  bool is_stuck() const;
  // Whether the records that it now reads were appended within the longest lag.
  bool reads_news() const { return Clock::now() - confirmed.load() < kLongestLag; }
  // UNAVAILABLE, with the cause.
  absl::Status NotReady() const;

  std::string error() const;
  // Returns whether it is another one than before.
  bool SetError(std::string error);

  std::atomic<bool> is_following = false;
  std::atomic<Clock::time_point> last_read = kNever;  // Clock::time_point::max() while it applies.

  // When the last record that came back was sent, and the first that has not.
  std::atomic<Clock::time_point> confirmed = kNever;
  std::atomic<Clock::time_point> unconfirmed = kNever;

  // Positions.
  std::atomic<uint64_t> applied = 0;
  std::atomic<uint64_t> visible = 0;  // Of the last change that was applied, or is being.
  std::atomic<uint64_t> checkpoint = 0;
  std::atomic<uint64_t> log_start = 0;

 private:
  mutable std::mutex mutex_;
  std::string error_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_REPLICATION_REPLICA_STATE_H_
