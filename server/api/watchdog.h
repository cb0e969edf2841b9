#ifndef SNAPGRAPH_SERVER_API_WATCHDOG_H_
#define SNAPGRAPH_SERVER_API_WATCHDOG_H_

#include <atomic>
#include <cstdint>
#include <thread>

#include "server/api/admission.h"
#include "server/runtime/engine.h"

namespace snapgraph {

// A thread that cancels the calls that hold the server's resources for too long: those whose
// clients have fallen silent, and those that keep too much of old revisions in memory. Thread-safe.
class Watchdog {
 public:
  // Both must outlive it.
  Watchdog(Admission& admission, Engine& engine);

  // How many calls it has cancelled, for each reason.
  uint64_t idle_calls() const { return idle_calls_; }
  uint64_t old_snapshots() const { return old_snapshots_; }

 private:
  void CancelIdleCalls();
  void CancelOldSnapshots();

  Admission& admission_;
  Engine& engine_;
  std::atomic<uint64_t> idle_calls_ = 0;
  std::atomic<uint64_t> old_snapshots_ = 0;
  std::jthread thread_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_API_WATCHDOG_H_
