#ifndef SNAPGRAPH_SERVER_RPC_ADMISSION_H_
#define SNAPGRAPH_SERVER_RPC_ADMISSION_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <set>
#include <thread>

#include "base/status.h"

struct grpc_call;

namespace snapgraph {

struct AdmissionLimits {
  size_t streams = 1024;
  uint64_t request_bytes = uint64_t{1024} << 20;
  std::chrono::milliseconds idle = std::chrono::minutes(10);
};

// Bounds what open calls hold while no pool is working for them: their requests' memory, and the
// snapshots and buffers of streams. Thread-safe.
class Admission {
 public:
  // One call's share. It gives all back when it goes, which must be before the call does.
  class Ticket {
   public:
    Ticket(Admission& admission, grpc_call* call) : admission_(admission), call_(call) {}
    Ticket(const Ticket&) = delete;
    ~Ticket();

    // These two are UNAVAILABLE past their limits.
    absl::Status OpenStream();
    absl::Status HoldRequest(size_t bytes);  // In place of any earlier one.

    // A stream that waits for its client for longer than the limit is cancelled.
    void SetWaiting(bool waiting) { since_ = waiting ? Clock::now() : Clock::time_point::max(); }

   private:
    friend class Admission;
    using Clock = std::chrono::steady_clock;

    Admission& admission_;
    grpc_call* const call_;
    size_t bytes_ = 0;
    bool is_stream_ = false;
    std::atomic<Clock::time_point> since_ = Clock::time_point::max();
  };

  struct Stats {
    size_t streams = 0;
    uint64_t request_bytes = 0;
    uint64_t idle_streams_cancelled = 0;
  };

  explicit Admission(const AdmissionLimits& limits);
  ~Admission();

  Stats stats() const;

 private:
  void Watch();

  const AdmissionLimits limits_;
  std::atomic<uint64_t> request_bytes_ = 0;
  mutable std::mutex mutex_;
  std::condition_variable stop_;
  std::set<Ticket*> streams_;
  uint64_t cancelled_ = 0;
  bool stopping_ = false;
  std::thread watchdog_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RPC_ADMISSION_H_
