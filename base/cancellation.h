#ifndef SNAPGRAPH_BASE_CANCELLATION_H_
#define SNAPGRAPH_BASE_CANCELLATION_H_

#include <algorithm>
#include <atomic>
#include <chrono>

#include "absl/status/status.h"

namespace snapgraph {

// Tells running work that nobody wants its result any more. Long loops call Check() every few
// milliseconds at most and return its error. Thread-safe.
class Cancellation {
 public:
  using Clock = std::chrono::system_clock;

  Cancellation() = default;
  explicit Cancellation(Clock::time_point deadline) : deadline_(deadline) {}

  // For a part of `parent`'s work, which must also end by this deadline.
  Cancellation(const Cancellation& parent, Clock::time_point deadline)
      : parent_(&parent), deadline_(std::min(deadline, parent.deadline_)) {}

  void Cancel() { cancelled_.store(true, std::memory_order_relaxed); }

  absl::Status Check() const {
    if (deadline_ != Clock::time_point::max() && Clock::now() >= deadline_) {
      return absl::DeadlineExceededError("the deadline passed; allow more time or ask for less");
    }
    if (is_cancelled()) {
      return absl::CancelledError("the request was cancelled");
    }
    return absl::OkStatus();
  }

 private:
  bool is_cancelled() const {
    return cancelled_.load(std::memory_order_relaxed) ||
           (parent_ != nullptr && parent_->is_cancelled());
  }

  const Cancellation* parent_ = nullptr;
  Clock::time_point deadline_ = Clock::time_point::max();
  std::atomic<bool> cancelled_ = false;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_CANCELLATION_H_
