#ifndef SNAPGRAPH_BASE_MEMORY_BUDGET_H_
#define SNAPGRAPH_BASE_MEMORY_BUDGET_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "base/cancellation.h"
#include "base/status.h"

namespace snapgraph {

// Only a job waits. A call that did would hold a thread that the memory's owner may need.
enum class IfBusy { kFail, kWait };

// Memory that work must reserve before it allocates, by its own estimates. A budget may be a part
// of another, and a reservation must then fit both. Thread-safe.
class MemoryBudget {
 public:
  struct Options {
    uint64_t bytes = 0;
    std::string remedy;              // Ends the error for work that can never fit.
    MemoryBudget* parent = nullptr;  // Must outlive it.
    uint64_t kept_for_small = 0;     // The last bytes, which only small work may take.
    const std::atomic<uint64_t>* resident = nullptr;  // Taken without a reservation.
    // Asked to lower `resident` before any work is refused.
    void (*reclaim)() = nullptr;
  };

  // Gives its bytes back when its last copy goes, which must be before the budget does.
  using Lease = std::shared_ptr<void>;

  explicit MemoryBudget(Options options) : options_(std::move(options)) {}

  // RESOURCE_EXHAUSTED, with both figures, if this much would not fit even with no other work.
  absl::Status CheckFits(uint64_t bytes) const { return CheckFits(bytes, /*is_small=*/false); }

  // For work that knows its size. With kFail, UNAVAILABLE while other work holds too much.
  absl::StatusOr<Lease> Take(uint64_t bytes, IfBusy if_busy, const Cancellation& cancellation);

  uint64_t size() const { return options_.bytes; }
  uint64_t reserved() const { return reserved_; }
  uint64_t used() const { return reserved_ + resident(); }

 private:
  friend class MemoryReservation;

  uint64_t resident() const { return options_.resident == nullptr ? 0 : options_.resident->load(); }
  void Reclaim() const {
    if (options_.reclaim != nullptr) options_.reclaim();
  }
  uint64_t Room(bool is_small) const;
  absl::Status CheckFits(uint64_t bytes, bool is_small) const;
  bool TryReserve(uint64_t bytes, bool is_small);
  void Return(uint64_t bytes);

  const Options options_;
  std::atomic<uint64_t> reserved_ = 0;
};

// A share of a budget, for work that learns its size as it goes. One thread at a time.
class MemoryReservation {
 public:
  // Without a budget, every size is granted. Up to `small_bytes` it counts as small work.
  MemoryReservation() = default;
  explicit MemoryReservation(MemoryBudget* budget, uint64_t small_bytes = 0)
      : budget_(budget), small_bytes_(small_bytes) {}
  MemoryReservation(MemoryReservation&& other) noexcept { *this = std::move(other); }
  MemoryReservation& operator=(MemoryReservation&& other) noexcept;
  ~MemoryReservation() { ShrinkTo(0); }

  // UNAVAILABLE while other work holds too much, and RESOURCE_EXHAUSTED if it could never fit. A
  // failure changes nothing.
  absl::Status GrowTo(uint64_t bytes) { return bytes <= bytes_ ? absl::OkStatus() : Extend(bytes); }
  absl::Status GrowBy(uint64_t bytes) { return GrowTo(bytes_ + bytes); }

  void ShrinkTo(uint64_t bytes);

  uint64_t bytes() const { return bytes_; }
  uint64_t most_asked() const { return most_asked_; }  // Whether it was granted or not.

 private:
  absl::Status Extend(uint64_t bytes);

  MemoryBudget* budget_ = nullptr;
  uint64_t small_bytes_ = 0;
  uint64_t bytes_ = 0;
  uint64_t most_asked_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_MEMORY_BUDGET_H_
