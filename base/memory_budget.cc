#include "base/memory_budget.h"

#include <algorithm>
#include <chrono>
#include <thread>

namespace snapgraph {
namespace {

uint64_t Mebibytes(uint64_t bytes) { return (bytes + (1 << 20) - 1) >> 20; }

}  // namespace

uint64_t MemoryBudget::Room(bool is_small) const {
  const uint64_t taken = resident() + (is_small ? 0 : options_.kept_for_small);
  return options_.bytes - std::min(taken, options_.bytes);
}

absl::Status MemoryBudget::CheckFits(uint64_t bytes, bool is_small) const {
  if (bytes > Room(is_small)) Reclaim();
  if (const uint64_t room = Room(is_small); bytes > room) {
    return Error(absl::StatusCode::kResourceExhausted,
                 "this needs about %d MiB, and the server allows such work %d MiB; %s",
                 Mebibytes(bytes), room >> 20, options_.remedy);
  }
  return options_.parent == nullptr ? absl::OkStatus()
                                    : options_.parent->CheckFits(bytes, is_small);
}

bool MemoryBudget::TryReserve(uint64_t bytes, bool is_small) {
  if (reserved_ + bytes > Room(is_small)) Reclaim();
  const uint64_t room = Room(is_small);
  uint64_t before = reserved_;
  do {
    if (before + bytes > room) return false;
  } while (!reserved_.compare_exchange_weak(before, before + bytes));
  if (options_.parent == nullptr || options_.parent->TryReserve(bytes, is_small)) return true;
  reserved_ -= bytes;
  return false;
}

void MemoryBudget::Return(uint64_t bytes) {
  reserved_ -= bytes;
  if (options_.parent != nullptr) options_.parent->Return(bytes);
}

absl::StatusOr<MemoryBudget::Lease> MemoryBudget::Take(uint64_t bytes, IfBusy if_busy,
                                                       const Cancellation& cancellation) {
  auto reservation = std::make_shared<MemoryReservation>(this);
  while (true) {
    absl::Status status = reservation->GrowTo(bytes);
    if (status.ok()) return reservation;
    if (!absl::IsUnavailable(status) || if_busy == IfBusy::kFail) return status;
    SG_RETURN_IF_ERROR(cancellation.Check());
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

MemoryReservation& MemoryReservation::operator=(MemoryReservation&& other) noexcept {
  std::swap(budget_, other.budget_);
  std::swap(small_bytes_, other.small_bytes_);
  std::swap(bytes_, other.bytes_);
  std::swap(most_asked_, other.most_asked_);
  return *this;
}

absl::Status MemoryReservation::Extend(uint64_t bytes) {
  most_asked_ = std::max(most_asked_, bytes);
  const bool is_small = bytes <= small_bytes_;
  if (budget_ != nullptr && !budget_->TryReserve(bytes - bytes_, is_small)) {
    SG_RETURN_IF_ERROR(budget_->CheckFits(bytes, is_small));
    return Error(absl::StatusCode::kUnavailable,
                 "this needs about %d MiB of memory, which other work is using; retry later",
                 Mebibytes(bytes));
  }
  bytes_ = bytes;
  return absl::OkStatus();
}

void MemoryReservation::ShrinkTo(uint64_t bytes) {
  if (bytes >= bytes_) return;
  if (budget_ != nullptr) budget_->Return(bytes_ - bytes);
  bytes_ = bytes;
}

}  // namespace snapgraph
