#ifndef SNAPGRAPH_SERVER_API_ADMISSION_H_
#define SNAPGRAPH_SERVER_API_ADMISSION_H_

#include <array>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "base/fair_queue.h"
#include "base/memory_budget.h"
#include "base/status.h"

struct grpc_call;

namespace snapgraph {

struct AdmissionLimits {
  size_t streams = 1024;
  size_t connection_calls = 256;  // gRPC holds back the rest in the client.
  uint64_t request_bytes = uint64_t{1024} << 20;
  std::chrono::milliseconds idle = std::chrono::minutes(10);
};

// Knows every open call, and bounds what the calls hold while no pool is working for them: their
// messages' memory, and the snapshots of streams. Of each limit, a part is kept for connections
// that hold little. Thread-safe.
class Admission {
 public:
  // What is counted. An import is a stream too.
  enum Place { kStream, kImport, kHealthWatch, kPlaces };

  // One call's share. It gives all back when it goes, which must be before the call does.
  class Ticket {
   public:
    // `authorize` tells whether the caller's token still allows the call. It must not block.
    Ticket(Admission& admission, grpc_call* call, Flow connection,
           std::function<absl::Status()> authorize);
    Ticket(const Ticket&) = delete;
    ~Ticket();

    // These four are UNAVAILABLE past their limits.
    absl::Status Take(Place place);
    absl::Status HoldRequest(uint64_t bytes);  // In place of any earlier one.
    // For a message of the usual size in an upload, which must not cost a long import its place.
    absl::Status HoldUploadPart(uint64_t bytes);
    // It keeps the room of the largest, so that a stream is seldom refused once it has begun.
    absl::Status HoldReply(uint64_t bytes);

    // A call that waits for its client for longer than the limit is cancelled. `state` is released
    // then, since gRPC does not end a call while a stopped client blocks its socket.
    void BeginWait(std::shared_ptr<void> state = nullptr);
    std::shared_ptr<void> EndWait();  // Returns the state, unless it was released.

   private:
    friend class Admission;
    using Clock = std::chrono::steady_clock;

    absl::Status Hold(uint64_t request_bytes, uint64_t reply_bytes, bool may_refuse);

    Admission& admission_;
    grpc_call* const call_;
    const Flow connection_;
    const std::function<absl::Status()> authorize_;
    uint64_t request_bytes_ = 0;
    uint64_t reply_bytes_ = 0;
    MemoryReservation memory_;

    // Guarded by the admission's mutex.
    std::array<bool, kPlaces> places_{};
    std::optional<Clock::time_point> waiting_since_;
    std::shared_ptr<void> state_;
  };

  struct Stats {
    size_t streams = 0;
    uint64_t request_bytes = 0;
    uint64_t idle_streams_cancelled = 0;
  };

  // Messages count against `memory` too, which must outlive it.
  Admission(const AdmissionLimits& limits, MemoryBudget& memory);
  ~Admission();

  // The most that one request may take in memory.
  uint64_t largest_request() const;

  // Cancels the calls that their tokens no longer allow.
  void Reauthorize();

  Stats stats() const;

 private:
  struct Usage {
    bool operator==(const Usage&) const = default;

    std::array<size_t, kPlaces> places{};
    uint64_t bytes = 0;
  };

  // Cancels each call for which `verdict` is an error, and returns how many.
  size_t CancelCalls(absl::FunctionRef<absl::Status(const Ticket&)> verdict);
  void CancelIdleCalls();

  const AdmissionLimits limits_;
  MemoryBudget& memory_;

  mutable std::mutex mutex_;
  std::condition_variable stop_;
  absl::flat_hash_set<Ticket*> tickets_;
  Usage total_;
  absl::flat_hash_map<Flow, Usage> by_connection_;
  uint64_t idle_cancelled_ = 0;
  bool stopping_ = false;
  std::thread watchdog_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_API_ADMISSION_H_
