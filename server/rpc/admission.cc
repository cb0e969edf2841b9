#include "server/rpc/admission.h"

#include <grpc/grpc.h>

#include <utility>
#include <vector>

#include "base/log.h"

namespace snapgraph {

Admission::Ticket::~Ticket() {
  admission_.request_bytes_ -= bytes_;
  if (!is_stream_) return;
  const std::lock_guard lock(admission_.mutex_);
  admission_.streams_.erase(this);
}

absl::Status Admission::Ticket::OpenStream() {
  const std::lock_guard lock(admission_.mutex_);
  if (admission_.streams_.size() >= admission_.limits_.streams) {
    return Error(absl::StatusCode::kUnavailable,
                 "%d streams are open, which is the server's --max-streams; retry after a pause",
                 admission_.limits_.streams);
  }
  admission_.streams_.insert(this);
  is_stream_ = true;
  return absl::OkStatus();
}

// The last request to be admitted may overshoot, so that none is too large ever to be. Small ones
// are bounded by their queues, and go on while large ones are refused.
absl::Status Admission::Ticket::HoldRequest(size_t bytes) {
  constexpr size_t kSmall = size_t{16} << 10;
  admission_.request_bytes_ -= std::exchange(bytes_, 0);
  if (bytes <= kSmall) return absl::OkStatus();
  bytes_ = bytes;
  if (admission_.request_bytes_.fetch_add(bytes) < admission_.limits_.request_bytes)
    return absl::OkStatus();
  admission_.request_bytes_ -= std::exchange(bytes_, 0);
  return absl::UnavailableError(
      "other requests fill the server's --request-mb; retry after a pause");
}

Admission::Admission(const AdmissionLimits& limits)
    : limits_(limits), watchdog_([this] { Watch(); }) {}

Admission::~Admission() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  stop_.notify_one();
  watchdog_.join();
}

Admission::Stats Admission::stats() const {
  const std::lock_guard lock(mutex_);
  return {streams_.size(), request_bytes_, cancelled_};
}

void Admission::Watch() {
  std::unique_lock lock(mutex_);
  while (!stop_.wait_for(lock, limits_.idle / 8, [&] { return stopping_; })) {
    const auto cutoff = Ticket::Clock::now() - limits_.idle;
    std::vector<grpc_call*> idle;
    for (Ticket* ticket : streams_) {
      if (ticket->since_.load() > cutoff) continue;
      ticket->SetWaiting(false);
      grpc_call_ref(idle.emplace_back(ticket->call_));
    }
    cancelled_ += idle.size();
    lock.unlock();  // A cancellation may end its call, and its ticket, on this thread.
    for (grpc_call* call : idle) {
      grpc_call_cancel_with_status(
          call, GRPC_STATUS_CANCELLED,
          "the stream was idle for longer than the server's --idle-seconds", nullptr);
      grpc_call_unref(call);
      Log(Severity::kWarning, "idle_stream_cancelled");
    }
    lock.lock();
  }
}

}  // namespace snapgraph
