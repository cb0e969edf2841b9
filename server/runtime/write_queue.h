#ifndef SNAPGRAPH_SERVER_RUNTIME_WRITE_QUEUE_H_
#define SNAPGRAPH_SERVER_RUNTIME_WRITE_QUEUE_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/cancellation.h"
#include "base/worker_pool.h"
#include "storage/store.h"

namespace snapgraph {

// On the pool for writes, all of one graph's tasks are one flow, since they wait for one another.
inline Flow FlowOfGraph(std::string_view graph) { return std::hash<std::string_view>()(graph); }

// Gives each graph one writer. The batches that arrive during a commit share the next, so a slow
// disk lowers the rate of commits and not of batches. A waiting batch holds no thread. Thread-safe.
//
// Connections share a graph's writer by fair queueing, weighted by mutations. So a small batch goes
// ahead of another connection's backlog, and each connection's batches keep their order.
class WriteQueue {
 public:
  using Done = std::function<void(absl::StatusOr<Receipt>)>;

  struct Stats {
    size_t waiting = 0;
    uint64_t commits = 0;
    uint64_t batches = 0;  // Those that were applied.
    uint64_t mutations = 0;
  };

  // At most `limit` batches wait. The pool is not used before the first Submit().
  WriteQueue(Store& store, WorkerPool& pool, size_t limit)
      : store_(store), pool_(pool), limit_(limit) {}

  // Never blocks. Unless it fails, with UNAVAILABLE, `done` is called once, on the pool. The batch
  // must be valid, and its text and `cancellation` must live until then. A batch that is cancelled
  // while it waits is not applied.
  absl::Status Submit(std::string_view graph, Flow connection, Batch batch,
                      const Cancellation& cancellation, Done done);

  Stats stats() const;

 private:
  struct Waiter {
    Flow connection;
    Batch batch;
    const Cancellation* cancellation;
    Done done;
  };

  // One graph's waiting batches. Each has a finish tag: the number of mutations that its connection
  // will have written by its end, counted on from `last_taken` if the connection had none waiting.
  struct GraphQueue {
    std::multimap<uint64_t, Waiter> by_tag;
    std::map<Flow, uint64_t> last_tags;  // Of the connections that have a batch waiting.
    uint64_t last_taken = 0;
  };

  std::vector<Waiter> TakeGroup(const std::string& graph);
  void Count(std::span<const Batch* const> batches,
             std::span<const absl::StatusOr<Receipt>> outcomes);
  void CommitGroup(const std::string& graph);

  Store& store_;
  WorkerPool& pool_;
  const size_t limit_;
  mutable std::mutex mutex_;
  // A graph is listed just while its writer is queued or running.
  std::map<std::string, GraphQueue> graphs_;
  std::map<Flow, size_t> waiting_;  // Each connection's batches, over all graphs.
  Stats stats_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RUNTIME_WRITE_QUEUE_H_
