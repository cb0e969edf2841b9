#ifndef SNAPGRAPH_SERVER_RUNTIME_EXPIRER_H_
#define SNAPGRAPH_SERVER_RUNTIME_EXPIRER_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "server/runtime/cluster.h"
#include "storage/store.h"

namespace snapgraph {

// A thread that removes the edges that are older than their graph's keep_for. It scans each such
// graph over and over, a small step at a time, and removes what it finds by ordinary batches. It
// also settles latest times. It works at most a quarter of the time. Thread-safe.
class Expirer {
 public:
  // The store must be writable. Both must outlive it.
  explicit Expirer(Store& store, const Cluster* cluster = nullptr);

  uint64_t expired_edges() const { return expired_edges_; }

 private:
  using Clock = std::chrono::steady_clock;

  // One scan of a graph.
  struct Pass {
    RowId next;
    uint64_t revision = 0;  // At its start.
    Clock::duration work{0};
    Clock::time_point due;  // Once it is over: the earliest start of the next.
    bool is_over = true;
  };

  // Takes a step in each pass that is under way or due. Returns whether there was any.
  bool StepAll();
  absl::Status Step(const std::string& graph, Pass& pass);

  Store& store_;
  const Cluster* const cluster_;
  std::map<std::string, Pass> passes_;
  std::atomic<uint64_t> expired_edges_ = 0;
  std::jthread thread_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RUNTIME_EXPIRER_H_
