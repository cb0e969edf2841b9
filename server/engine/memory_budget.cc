#include "server/engine/memory_budget.h"

namespace snapgraph {
namespace {

uint64_t Mebibytes(uint64_t bytes) { return (bytes + (1 << 20) - 1) >> 20; }

}  // namespace

absl::Status MemoryBudget::CheckFits(uint64_t bytes) const {
  if (bytes <= total_) return absl::OkStatus();
  return Error(absl::StatusCode::kResourceExhausted,
               "this needs about %d MiB, and the server allows such work %d MiB; choose a cheaper "
               "method, or raise its --work-mb",
               Mebibytes(bytes), Mebibytes(total_));
}

absl::StatusOr<MemoryBudget::Lease> MemoryBudget::Take(uint64_t bytes, IfBusy if_busy,
                                                       const Cancellation& cancellation) {
  SG_RETURN_IF_ERROR(CheckFits(bytes));
  std::unique_lock lock(mutex_);
  while (free_ < bytes) {
    if (if_busy == IfBusy::kFail) {
      return Error(
          absl::StatusCode::kUnavailable,
          "this needs about %d MiB, which other work is using; retry later, or start it as a job",
          Mebibytes(bytes));
    }
    SG_RETURN_IF_ERROR(cancellation.Check());
    returned_.wait_for(lock, std::chrono::milliseconds(20));
  }
  free_ -= bytes;
  return Lease(nullptr, [this, bytes](void*) {
    const std::lock_guard returning(mutex_);
    free_ += bytes;
    returned_.notify_all();
  });
}

uint64_t MemoryBudget::used() const {
  const std::lock_guard lock(mutex_);
  return total_ - free_;
}

}  // namespace snapgraph
