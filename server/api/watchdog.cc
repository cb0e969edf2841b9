#include "server/api/watchdog.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "base/block_pool.h"
#include "base/log.h"

namespace snapgraph {
namespace {

// Writes can copy tens of MiB of node tables in this time.
constexpr std::chrono::milliseconds kTick(50);

// The graphs' current revisions. Whatever else the node tables take is kept by older ones.
class CurrentRevisions {
 public:
  explicit CurrentRevisions(Store& store) : store_(store), leases_(store.leases()) {
    for (const GraphRecord& graph : store.List("", std::numeric_limits<size_t>::max())) {
      revisions_[graph.name] = graph.revision;
      const uint64_t node_bytes = graph.timed ? 48 : 24;
      bytes_ += node_bytes * (graph.ids + 256);  // The last page may be nearly empty.
      for (const Field& field : graph.fields) bytes_ += field.bytes;
    }
  }

  uint64_t bytes() const { return bytes_; }
  uint64_t old_bytes() const {
    return std::max(BlockPool::taken_bytes(), bytes_) - bytes_ + store_.retired_buffer_bytes();
  }

  // Whether the call's graph has changed since the first time that this was asked of the call.
  bool IsBehind(OpenCall& call) const {
    if (call.graph.empty()) return false;
    // To cancel it would free nothing while its lease lasts.
    if (call.graph.find(kRevisionMark) != std::string::npos && leases_.Find(call.graph))
      return false;
    const auto found = revisions_.find(call.graph);
    const uint64_t current = found == revisions_.end() ? 0 : found->second;
    if (!call.revision) call.revision = current;
    return *call.revision != current || current == 0;
  }

 private:
  const Store& store_;
  Leases& leases_;
  absl::flat_hash_map<std::string, uint64_t> revisions_;
  uint64_t bytes_ = 0;
};

absl::Status SnapshotTooOld() {
  return absl::AbortedError(
      "snapshot too old: the graph has changed so much during this call that the server lacks the "
      "memory to keep its revision; repeat the call, and read its replies sooner");
}

}  // namespace

Watchdog::Watchdog(Admission& admission, Engine& engine)
    : admission_(admission), engine_(engine), thread_([this](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(kTick)) {
          engine_.store().leases().Expire();
          engine_.model_indexes().Trim();
          CancelIdleCalls();
          CancelOldSnapshots();
        }
      }) {}

void Watchdog::CancelIdleCalls() {
  const OpenCall::Clock::time_point cutoff = OpenCall::Clock::now() - admission_.limits().idle;
  const size_t count = admission_.CancelCalls([&](const OpenCall& call) {
    if (!call.waiting_since || *call.waiting_since > cutoff) return absl::OkStatus();
    return absl::CancelledError("the stream was idle for longer than the server's --idle-seconds");
  });
  if (count == 0) return;
  Log(Severity::kWarning, "idle_stream_cancelled", {{"streams", std::to_string(count)}});
  idle_calls_ += count;
}

void Watchdog::CancelOldSnapshots() {
  const MemoryBudget& memory = engine_.memory();
  const uint64_t negligible = memory.size() / 32;
  Store& store = engine_.store();
  if (BlockPool::taken_bytes() + store.retired_buffer_bytes() <= negligible) return;

  // Listing the graphs takes time, so it is put off until some call has lasted.
  const OpenCall::Clock::time_point now = OpenCall::Clock::now();
  Leases& leases = store.leases();
  bool any_lasted = leases.size() > 0;
  admission_.CancelCalls([&](const OpenCall& call) {
    any_lasted |= !call.graph.empty() && call.arrival < now - kTick;
    return absl::OkStatus();
  });
  if (!any_lasted) return;
  const CurrentRevisions current(store);

  // One call keeps at most one copy of the tables, so alone it stays within `ample`.
  const uint64_t ample = std::max(memory.size() / 4, current.bytes());
  const auto keeps_too_much = [&] {
    const uint64_t in_use = memory.reserved() + BlockPool::taken_bytes();
    return current.old_bytes() > (in_use > memory.size() / 4 * 3 ? negligible : ample);
  };

  // A write-back leaves a call holding a buffer, although its revision may still be the current
  // one.
  const auto may_keep_old = [&](OpenCall& call) {
    return current.IsBehind(call) ||
           (!call.graph.empty() && store.retired_buffer_bytes() > 2 * ample);
  };

  // A stream that waits for its client releases its revision at once, so those go one at a time.
  size_t count = 0;
  while (true) {
    std::optional<OpenCall::Clock::time_point> oldest;
    admission_.CancelCalls([&](OpenCall& call) {
      if (may_keep_old(call) && call.waiting_since)
        oldest = std::min(oldest.value_or(call.arrival), call.arrival);
      return absl::OkStatus();
    });
    if (!oldest || !keeps_too_much()) break;
    count += admission_.CancelCalls([&](OpenCall& call) {
      return call.arrival == *oldest && may_keep_old(call) ? SnapshotTooOld() : absl::OkStatus();
    });
  }

  // What is left is kept by calls that are running, or queued for a thread.
  if (current.old_bytes() > ample + negligible) {
    if (leases.ReleaseOldest())
      Log(Severity::kWarning, "lease_ended", {{"cause", "its revision took too much memory"}});
    count += admission_.CancelCalls([&](OpenCall& call) {
      const bool is_old = call.arrival < now - 5 * kTick && current.IsBehind(call);
      return is_old ? SnapshotTooOld() : absl::OkStatus();
    });
  }
  if (count == 0) return;
  Log(Severity::kWarning, "old_snapshots_cancelled", {{"calls", std::to_string(count)}});
  old_snapshots_ += count;
}

}  // namespace snapgraph
