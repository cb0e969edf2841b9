#include "server/api/admission.h"

#include <grpc/grpc.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/fair_share.h"
#include "base/log.h"

namespace snapgraph {
namespace {

// Each import holds a sort buffer and a thread.
constexpr size_t kMaxImports = 16;
constexpr size_t kMaxHealthWatches = 1024;

// Smaller messages are bounded by their queues, and go on while large ones are refused.
constexpr uint64_t kUncountedBytes = uint64_t{64} << 10;

uint64_t Counted(uint64_t bytes) { return bytes <= kUncountedBytes ? 0 : bytes; }

}  // namespace

Admission::Ticket::Ticket(Admission& admission, grpc_call* call, Flow connection,
                          std::function<absl::Status()> authorize)
    : admission_(admission),
      call_(call),
      connection_(connection),
      authorize_(std::move(authorize)),
      memory_(&admission.memory_, /*small_bytes=*/uint64_t{8} << 20) {
  const std::lock_guard lock(admission_.mutex_);
  admission_.tickets_.insert(this);
}

Admission::Ticket::~Ticket() {
  const std::lock_guard lock(admission_.mutex_);
  admission_.tickets_.erase(this);
  const auto own = admission_.by_connection_.find(connection_);
  if (own == admission_.by_connection_.end()) return;
  for (Usage* usage : {&admission_.total_, &own->second}) {
    usage->bytes -= request_bytes_ + reply_bytes_;
    for (size_t place = 0; place < kPlaces; ++place) usage->places[place] -= places_[place] ? 1 : 0;
  }
  if (own->second == Usage()) admission_.by_connection_.erase(own);
}

absl::Status Admission::Ticket::Take(Place place) {
  const std::array<std::pair<size_t, const char*>, kPlaces> limits = {
      {{admission_.limits_.streams, "streams (--max-streams)"},
       {kMaxImports, "imports"},
       {kMaxHealthWatches, "health watches"}}};
  const auto [limit, name] = limits[place];
  const std::lock_guard lock(admission_.mutex_);
  size_t& own = admission_.by_connection_[connection_].places[place];
  size_t& used = admission_.total_.places[place];
  if (!HasFairPlace(own, used, limit)) {
    return Error(absl::StatusCode::kUnavailable,
                 "%d of the server's %d %s are open, %d of them on this connection; retry after a "
                 "pause",
                 used, limit, name, own);
  }
  ++own;
  ++used;
  places_[place] = true;
  return absl::OkStatus();
}

absl::Status Admission::Ticket::HoldRequest(uint64_t bytes) {
  return Hold(Counted(bytes), reply_bytes_, /*may_refuse=*/Counted(bytes) > request_bytes_);
}

absl::Status Admission::Ticket::HoldUploadPart(uint64_t bytes) {
  return Hold(Counted(bytes), reply_bytes_, /*may_refuse=*/false);
}

absl::Status Admission::Ticket::HoldReply(uint64_t bytes) {
  return Hold(request_bytes_, std::max(reply_bytes_, Counted(bytes)),
              /*may_refuse=*/request_bytes_ + reply_bytes_ == 0);
}

absl::Status Admission::Ticket::Hold(uint64_t request_bytes, uint64_t reply_bytes,
                                     bool may_refuse) {
  const uint64_t before = request_bytes_ + reply_bytes_;
  const uint64_t after = request_bytes + reply_bytes;
  if (after != before) {
    const uint64_t limit = admission_.limits_.request_bytes;
    const std::lock_guard lock(admission_.mutex_);
    uint64_t& own = admission_.by_connection_[connection_].bytes;
    uint64_t& used = admission_.total_.bytes;
    // The last to be admitted may overshoot, so that a request may be larger than the limit.
    if (may_refuse && used - before >= limit && own - before + after > limit / 32) {
      return absl::UnavailableError(
          "other calls fill the server's --request-mb; retry after a pause");
    }
    SG_RETURN_IF_ERROR(memory_.GrowTo(after));
    memory_.ShrinkTo(after);
    own += after - before;
    used += after - before;
  }
  request_bytes_ = request_bytes;
  reply_bytes_ = reply_bytes;
  return absl::OkStatus();
}

void Admission::Ticket::BeginWait(std::shared_ptr<void> state) {
  const std::lock_guard lock(admission_.mutex_);
  waiting_since_ = Clock::now();
  state_ = std::move(state);
}

std::shared_ptr<void> Admission::Ticket::EndWait() {
  const std::lock_guard lock(admission_.mutex_);
  waiting_since_.reset();
  return std::move(state_);
}

Admission::Admission(const AdmissionLimits& limits, MemoryBudget& memory)
    : limits_(limits), memory_(memory), watchdog_([this] { CancelIdleCalls(); }) {}

Admission::~Admission() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  stop_.notify_one();
  watchdog_.join();
}

uint64_t Admission::largest_request() const {
  return std::max(limits_.request_bytes, uint64_t{256} << 20);
}

Admission::Stats Admission::stats() const {
  const std::lock_guard lock(mutex_);
  return {total_.places[kStream], total_.bytes, idle_cancelled_};
}

void Admission::Reauthorize() {
  CancelCalls([](const Ticket& ticket) { return ticket.authorize_(); });
}

size_t Admission::CancelCalls(absl::FunctionRef<absl::Status(const Ticket&)> verdict) {
  struct Doomed {
    grpc_call* call;
    absl::Status status;
    std::shared_ptr<void> state;
  };
  std::vector<Doomed> doomed;
  std::unique_lock lock(mutex_);
  for (Ticket* ticket : tickets_) {
    absl::Status status = verdict(*ticket);
    if (status.ok()) continue;
    ticket->waiting_since_.reset();
    grpc_call_ref(ticket->call_);
    doomed.push_back({ticket->call_, std::move(status), std::move(ticket->state_)});
  }
  lock.unlock();  // A cancellation may end its call, and its ticket, on this thread.
  for (const Doomed& one : doomed) {
    grpc_call_cancel_with_status(one.call, static_cast<grpc_status_code>(one.status.code()),
                                 std::string(one.status.message()).c_str(), nullptr);
    grpc_call_unref(one.call);
  }
  return doomed.size();
}

void Admission::CancelIdleCalls() {
  std::unique_lock lock(mutex_);
  while (!stop_.wait_for(lock, limits_.idle / 8, [&] { return stopping_; })) {
    lock.unlock();
    const auto cutoff = Ticket::Clock::now() - limits_.idle;
    const size_t count = CancelCalls([&](const Ticket& ticket) {
      if (!ticket.waiting_since_ || *ticket.waiting_since_ > cutoff) return absl::OkStatus();
      return absl::CancelledError(
          "the stream was idle for longer than the server's --idle-seconds");
    });
    if (count > 0)
      Log(Severity::kWarning, "idle_stream_cancelled", {{"streams", std::to_string(count)}});
    lock.lock();
    idle_cancelled_ += count;
  }
}

}  // namespace snapgraph
