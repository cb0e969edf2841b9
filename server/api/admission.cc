#include "server/api/admission.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/fair_share.h"

namespace snapgraph {
namespace {

// Each import holds a sort buffer and a thread.
constexpr size_t kMaxImports = 16;
constexpr size_t kMaxHealthWatches = 1024;

// The transport's state for one call, and our own.
constexpr uint64_t kCallBytes = uint64_t{16} << 10;

// A large message is also reserved from the shared memory. Small ones are not, so that they cannot
// use up the part of it that is kept for small work.
bool IsLarge(uint64_t message_bytes) { return message_bytes > uint64_t{64} << 10; }

}  // namespace

Admission::Ticket::Ticket(Admission& admission, OpenCall call)
    : admission_(admission),
      memory_(&admission.memory_, /*small_bytes=*/uint64_t{8} << 20),
      call_(std::move(call)) {
  const std::lock_guard lock(admission_.mutex_);
  admission_.tickets_.insert(this);
}

Admission::Ticket::~Ticket() {
  const std::lock_guard lock(admission_.mutex_);
  admission_.tickets_.erase(this);
  const auto own = admission_.by_connection_.find(call_.connection);
  if (own == admission_.by_connection_.end()) return;
  for (Usage* usage : {&admission_.total_, &own->second}) {
    usage->bytes -= held_bytes_;
    for (size_t slot = 0; slot < kSlotKinds; ++slot) usage->slots[slot] -= slots_[slot] ? 1 : 0;
  }
  if (own->second == Usage()) admission_.by_connection_.erase(own);
}

absl::Status Admission::Ticket::Take(Slot slot) {
  const std::array<std::pair<size_t, const char*>, kSlotKinds> limits = {
      {{admission_.limits_.streams, "streams (--max-streams)"},
       {kMaxImports, "imports"},
       {kMaxHealthWatches, "health watches"}}};
  const auto [limit, name] = limits[slot];
  const std::lock_guard lock(admission_.mutex_);
  size_t& own = admission_.by_connection_[call_.connection].slots[slot];
  size_t& used = admission_.total_.slots[slot];
  if (!HasFairShare(own, used, limit)) {
    return Error(absl::StatusCode::kUnavailable,
                 "%d of the server's %d %s are open, %d of them on this connection; retry after a "
                 "pause",
                 used, limit, name, own);
  }
  ++own;
  ++used;
  slots_[slot] = true;
  return absl::OkStatus();
}

absl::Status Admission::Ticket::HoldCall() { return Hold(0, 0, /*may_refuse=*/true); }

absl::Status Admission::Ticket::HoldRequest(uint64_t bytes) {
  return Hold(bytes, reply_bytes_, /*may_refuse=*/bytes > request_bytes_);
}

absl::Status Admission::Ticket::HoldUploadPart(uint64_t bytes) {
  return Hold(bytes, reply_bytes_, /*may_refuse=*/false);
}

absl::Status Admission::Ticket::HoldReply(uint64_t bytes) {
  // A call that was admitted with a large message may finish.
  return Hold(request_bytes_, std::max(reply_bytes_, bytes),
              /*may_refuse=*/!IsLarge(request_bytes_) && !IsLarge(reply_bytes_));
}

absl::Status Admission::Ticket::Hold(uint64_t request_bytes, uint64_t reply_bytes,
                                     bool may_refuse) {
  const uint64_t bytes = kCallBytes + request_bytes + reply_bytes;
  if (bytes == held_bytes_ && request_bytes == request_bytes_) return absl::OkStatus();
  const std::lock_guard lock(admission_.mutex_);
  uint64_t& own = admission_.by_connection_[call_.connection].bytes;
  uint64_t& used = admission_.total_.bytes;
  // The last to be admitted may overshoot, so that a request may be larger than the limit.
  if (may_refuse && used - held_bytes_ >= admission_.limits_.request_bytes &&
      own - held_bytes_ + bytes > admission_.GuaranteedBytes()) {
    return absl::UnavailableError(
        "other calls fill the server's --request-mb; retry after a pause");
  }
  const uint64_t large_bytes =
      (IsLarge(request_bytes) ? request_bytes : 0) + (IsLarge(reply_bytes) ? reply_bytes : 0);
  SG_RETURN_IF_ERROR(memory_.GrowTo(large_bytes));
  memory_.ShrinkTo(large_bytes);
  own += bytes - held_bytes_;
  used += bytes - held_bytes_;
  held_bytes_ = bytes;
  request_bytes_ = request_bytes;
  reply_bytes_ = reply_bytes;
  return absl::OkStatus();
}

void Admission::Ticket::SetGraph(std::string graph) {
  const std::lock_guard lock(admission_.mutex_);
  call_.graph = std::move(graph);
}

void Admission::Ticket::BeginWait(std::shared_ptr<void> state) {
  const std::lock_guard lock(admission_.mutex_);
  call_.waiting_since = OpenCall::Clock::now();
  if (!is_cancelled_) state_.swap(state);
}

std::shared_ptr<void> Admission::Ticket::EndWait() {
  const std::lock_guard lock(admission_.mutex_);
  call_.waiting_since.reset();
  return std::move(state_);
}

uint64_t Admission::largest_request() const {
  return std::max(limits_.request_bytes, uint64_t{256} << 20);
}

// The shares shrink as connections come, so that together they stay near the limit. The least share
// is room for a few small calls, and the limit on connections bounds the sum of those.
uint64_t Admission::GuaranteedBytes() const {
  const uint64_t share = limits_.request_bytes / 8 / std::max<size_t>(by_connection_.size(), 4);
  return std::max(share, 8 * kCallBytes);
}

size_t Admission::CancelCalls(absl::FunctionRef<absl::Status(OpenCall&)> verdict) {
  struct Cancelled {
    std::function<void(const absl::Status&)> cancel;
    absl::Status status;
    std::shared_ptr<void> state;
  };
  std::vector<Cancelled> calls;
  std::unique_lock lock(mutex_);
  for (Ticket* ticket : tickets_) {
    if (ticket->is_cancelled_) continue;
    absl::Status status = verdict(ticket->call_);
    if (status.ok()) continue;
    ticket->is_cancelled_ = true;
    calls.push_back({ticket->call_.cancel, std::move(status), std::move(ticket->state_)});
  }
  lock.unlock();  // A cancellation may end its call, and its ticket, on this thread.
  for (const Cancelled& call : calls) call.cancel(call.status);
  return calls.size();
}

Admission::Stats Admission::stats() const {
  const std::lock_guard lock(mutex_);
  return {tickets_.size(), total_.slots[kStream], total_.bytes};
}

}  // namespace snapgraph
