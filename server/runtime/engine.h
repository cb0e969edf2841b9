#ifndef SNAPGRAPH_SERVER_RUNTIME_ENGINE_H_
#define SNAPGRAPH_SERVER_RUNTIME_ENGINE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include "algorithms/pagerank/push_options.h"
#include "base/machine.h"
#include "base/memory_budget.h"
#include "base/status.h"
#include "base/worker_pool.h"
#include "server/runtime/cluster.h"
#include "server/runtime/expirer.h"
#include "server/runtime/feeds/feed_runner.h"
#include "server/runtime/idle_cache.h"
#include "server/runtime/jobs.h"
#include "server/runtime/publish_requests.h"
#include "server/runtime/write_queue.h"
#include "storage/backups/backups.h"
#include "storage/store.h"

namespace snapgraph {

class Engine;

// How many threads carry gRPC's messages for this many that run queries.
inline size_t TransportThreads(size_t query_threads) {
  return std::clamp<size_t>(query_threads / 2, 1, 16);
}

struct EngineOptions {
  StoreOptions store;
  size_t threads = 1;                        // In each pool that works for many calls at once.
  size_t queue_limit = 1024;                 // For each pool.
  uint64_t work_bytes = UsableMemory() / 2;  // For all heavy work together.
  uint64_t process_bytes = UsableMemory();   // What the other sizes were chosen to fit.
  uint64_t shared_bytes = UsableMemory();    // For Engine::memory().
  uint64_t max_work = 10'000'000'000;        // A push's edge visits.
  std::optional<std::filesystem::path> backups;
  uint64_t stream_above_bytes = uint64_t{4096} << 20;  // For one signature.
  std::optional<FeedSource> feeds;
  // Makes the server a member of a cluster. It is called once, before anything changes the store.
  std::function<absl::StatusOr<std::unique_ptr<Cluster>>(Engine&)> join;
};

// The service without its transport: a store, and the pools that its work runs on.
//
// Each kind of request has a class in its feature's folder, with two phases. Prepare() checks
// the request and pins a revision; it never blocks, so it may run on any thread. The rest is the
// work, and belongs on a pool. All of them must be gone before the engine is.
class Engine {
 public:
  static absl::StatusOr<std::unique_ptr<Engine>> Open(const EngineOptions& options);

  ~Engine();

  Store& store() { return *store_; }

  // What the graphs' node tables and all work share, and three parts of it.
  MemoryBudget& memory() { return *memory_; }
  MemoryBudget& work_memory() { return work_memory_; }      // Signatures and jobs.
  MemoryBudget& answer_memory() { return answer_memory_; }  // Node queries, beside their pushes.
  MemoryBudget& link_cache_memory() { return link_cache_memory_; }

  uint64_t process_bytes() const { return process_bytes_; }
  uint64_t stream_above_bytes() const { return stream_above_bytes_; }
  Cluster* cluster() { return cluster_.get(); }  // Null for a server that runs alone.
  FeedRunner* feeds() { return feeds_.get(); }   // Null without brokers.
  IdleCache& model_indexes() { return model_indexes_; }
  Jobs& jobs() { return jobs_; }
  PublishRequests& publish_requests() { return publish_requests_; }
  WriteQueue& write_queue() { return write_queue_; }
  uint64_t expired_edges() const { return expirer_ ? expirer_->expired_edges() : 0; }
  PushMeter& push_meter() { return push_meter_; }
  Backups* backups() { return backups_ ? &*backups_ : nullptr; }  // For use on backup_pool() only.

  // Separate pools keep one kind of load from starving another.
  WorkerPool& queries() { return queries_; }            // Single nodes and batches.
  WorkerPool& slow_queries() { return slow_queries_; }  // Queries that took over 5 ms.
  WorkerPool& writes() { return writes_; }              // Batches, creates and drops.
  WorkerPool& imports() { return imports_; }            // A commit may take minutes.
  WorkerPool& heavy() { return heavy_; }                // Whole graphs, at a lower CPU priority.
  WorkerPool& purges() { return purges_; }              // They wait for work on the other pools.
  WorkerPool& publishes() { return publishes_; }        // They wait for a training.
  WorkerPool& backup_pool() { return backup_pool_; }    // Backups, one at a time.

  std::vector<const WorkerPool*> pools() const {
    return {&queries_, &slow_queries_, &writes_,    &imports_,
            &heavy_,   &purges_,       &publishes_, &backup_pool_};
  }

  // The one of the two pools for queries that the calling thread works in.
  WorkerPool& current_queries() {
    return slow_queries_.OwnsThisThread() ? slow_queries_ : queries_;
  }

 private:
  Engine(const EngineOptions& options, std::unique_ptr<MemoryBudget> memory,
         std::unique_ptr<Store> store);

  const std::unique_ptr<MemoryBudget> memory_;
  const std::unique_ptr<Store> store_;
  MemoryBudget work_memory_;
  MemoryBudget answer_memory_;
  MemoryBudget link_cache_memory_;
  const uint64_t process_bytes_;
  const uint64_t stream_above_bytes_;
  IdleCache model_indexes_;
  PushMeter push_meter_;
  std::optional<Backups> backups_;
  PublishRequests publish_requests_;
  Jobs jobs_;
  WriteQueue write_queue_;
  std::unique_ptr<Cluster> cluster_;
  std::optional<Expirer> expirer_;  // Absent if the store is read-only.
  std::unique_ptr<FeedRunner> feeds_;
  // Last, so that their tasks end first.
  WorkerPool queries_;
  WorkerPool slow_queries_;
  WorkerPool writes_;
  WorkerPool imports_;
  WorkerPool heavy_;
  WorkerPool purges_;
  WorkerPool publishes_;
  WorkerPool backup_pool_;
  std::jthread refill_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RUNTIME_ENGINE_H_
