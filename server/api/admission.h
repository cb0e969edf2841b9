#ifndef SNAPGRAPH_SERVER_API_ADMISSION_H_
#define SNAPGRAPH_SERVER_API_ADMISSION_H_

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "base/fair_queue.h"
#include "base/memory_budget.h"
#include "base/status.h"

namespace snapgraph {

struct AdmissionLimits {
  size_t connections = 4096;
  size_t streams = 1024;
  size_t connection_calls = 256;  // The transport holds back the rest in the client.
  uint64_t request_bytes = uint64_t{1024} << 20;
  std::chrono::milliseconds idle = std::chrono::minutes(10);
};

// What the admission knows of one call.
struct OpenCall {
  using Clock = std::chrono::steady_clock;

  Flow connection = 0;
  // Ends the call with a status. A copy may be called from any thread, even after the call's end.
  std::function<void(const absl::Status&)> cancel;
  // Whether the caller's token still allows the call. It must not block.
  std::function<absl::Status()> authorize = absl::OkStatus;

  Clock::time_point arrival = Clock::now();
  std::optional<Clock::time_point> waiting_since;  // For its client to read or to send.
  std::string graph;                               // The one that it reads, if it may be repeated.
  std::optional<uint64_t> revision;  // That graph's, when the watchdog first saw the call.
};

// Knows every open call, and bounds what the calls hold while no pool is working for them: their
// memory, and the slots for streams. Of each limit, a part is kept for connections that hold
// little. Thread-safe.
class Admission {
 public:
  // The kinds of call whose number is limited. An import is a stream too.
  enum Slot { kStream, kImport, kHealthWatch, kSlotKinds };

  // One call's share of the limits, which it gives back when it is destroyed.
  class Ticket {
   public:
    Ticket(Admission& admission, OpenCall call);
    Ticket(const Ticket&) = delete;
    ~Ticket();

    // These five are UNAVAILABLE past their limits.
    absl::Status HoldCall();  // Counts what any open call takes, whatever its messages.
    absl::Status Take(Slot slot);
    absl::Status HoldRequest(uint64_t bytes);  // In place of any earlier request.
    // For a message of the usual size in an upload. It may pass --request-mb, so that a long import
    // does not fail halfway.
    absl::Status HoldUploadPart(uint64_t bytes);
    // Keeps room for the largest reply so far, so that a stream is seldom refused once it has
    // begun.
    absl::Status HoldReply(uint64_t bytes);

    // Says that the call pins a revision of this graph, and may be cancelled to release it.
    void SetGraph(std::string graph);

    // Brackets a wait for the client. If the call is cancelled meanwhile, `state` is released at
    // once, since a transport cannot end a call while a stopped client blocks its socket.
    void BeginWait(std::shared_ptr<void> state = nullptr);
    std::shared_ptr<void> EndWait();  // Returns the state, unless it was released.

   private:
    friend class Admission;

    absl::Status Hold(uint64_t request_bytes, uint64_t reply_bytes, bool may_refuse);

    Admission& admission_;
    uint64_t request_bytes_ = 0;
    uint64_t reply_bytes_ = 0;
    uint64_t held_bytes_ = 0;   // Both messages, and the call itself.
    MemoryReservation memory_;  // For the large messages.

    // Guarded by the admission's mutex.
    OpenCall call_;
    std::array<bool, kSlotKinds> slots_{};
    std::shared_ptr<void> state_;
    bool is_cancelled_ = false;
  };

  struct Stats {
    size_t calls = 0;
    size_t streams = 0;
    uint64_t request_bytes = 0;
  };

  // Large messages count against `memory` too, which must outlive the admission.
  Admission(const AdmissionLimits& limits, MemoryBudget& memory)
      : limits_(limits), memory_(memory) {}

  const AdmissionLimits& limits() const { return limits_; }

  // The most that one request may take in memory.
  uint64_t largest_request() const;

  // Shows `verdict` each call that is not yet cancelled, under a lock. Cancels those for which it
  // returns an error, and returns their number.
  size_t CancelCalls(absl::FunctionRef<absl::Status(OpenCall&)> verdict);

  Stats stats() const;

 private:
  struct Usage {
    bool operator==(const Usage&) const = default;

    std::array<size_t, kSlotKinds> slots{};
    uint64_t bytes = 0;
  };

  // What a connection may hold while --request-mb is used up.
  uint64_t GuaranteedBytes() const;

  const AdmissionLimits limits_;
  MemoryBudget& memory_;

  mutable std::mutex mutex_;
  absl::flat_hash_set<Ticket*> tickets_;
  Usage total_;
  absl::flat_hash_map<Flow, Usage> by_connection_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_API_ADMISSION_H_
