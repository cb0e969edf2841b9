#ifndef SNAPGRAPH_SERVER_ENGINE_ENGINE_H_
#define SNAPGRAPH_SERVER_ENGINE_ENGINE_H_

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <semaphore>

#include "algorithms/pagerank/push_options.h"
#include "base/machine.h"
#include "base/status.h"
#include "base/worker_pool.h"
#include "server/engine/jobs.h"
#include "server/engine/memory_budget.h"
#include "server/engine/publish_requests.h"
#include "server/engine/write_queue.h"
#include "storage/backups.h"
#include "storage/store.h"

namespace snapgraph {

struct EngineOptions {
  StoreOptions store;
  size_t threads = 1;                        // In each pool but the purges' and the backups'.
  size_t queue_limit = 1024;                 // For each pool.
  uint64_t work_bytes = UsableMemory() / 2;  // For all heavy work together.
  uint64_t max_work = 10'000'000'000;        // A push's edge visits.
  std::optional<std::filesystem::path> backups;
  uint64_t stream_above_bytes = uint64_t{2048} << 20;  // For one signature.
};

// The service without its transport: a store, and the pools that its work runs on.
//
// Each kind of request has a class of its own beside this one, with two phases. Prepare() checks
// the request and pins a revision; it never blocks, so it may run on any thread. The rest is the
// work, and belongs on a pool. All of them must be gone before the engine is.
class Engine {
 public:
  // Each import holds its own sort buffer, so their number bounds the memory.
  static constexpr std::ptrdiff_t kMaxImports = 16;

  static absl::StatusOr<std::unique_ptr<Engine>> Open(const EngineOptions& options);

  ~Engine() { jobs_.Stop(); }

  Store& store() { return *store_; }
  MemoryBudget& memory() { return memory_; }
  uint64_t stream_above_bytes() const { return stream_above_bytes_; }  // Within the budget.
  Jobs& jobs() { return jobs_; }
  PublishRequests& publish_requests() { return publish_requests_; }
  WriteQueue& write_queue() { return write_queue_; }
  PushMeter& push_meter() { return push_meter_; }
  Backups* backups() { return backups_ ? &*backups_ : nullptr; }  // For use on copies() only.
  std::counting_semaphore<>& import_slots() { return import_slots_; }

  // Separate pools keep one kind of load from starving another.
  WorkerPool& queries() { return queries_; }  // Single nodes and batches.
  WorkerPool& writes() { return writes_; }    // Batches, creates and drops.
  WorkerPool& imports() { return imports_; }  // A commit may take minutes.
  WorkerPool& heavy() { return heavy_; }      // Whole graphs, at a lower CPU priority.
  WorkerPool& purges() { return purges_; }    // They wait for work on the other pools.
  WorkerPool& copies() { return copies_; }    // Backups, one at a time.

 private:
  Engine(const EngineOptions& options, std::unique_ptr<Store> store);

  const std::unique_ptr<Store> store_;
  std::counting_semaphore<> import_slots_{kMaxImports};
  MemoryBudget memory_;
  const uint64_t stream_above_bytes_;
  PushMeter push_meter_;
  std::optional<Backups> backups_;
  PublishRequests publish_requests_;
  Jobs jobs_;
  WriteQueue write_queue_;
  // Last, so that their tasks end first.
  WorkerPool queries_;
  WorkerPool writes_;
  WorkerPool imports_;
  WorkerPool heavy_;
  WorkerPool purges_;
  WorkerPool copies_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_ENGINE_ENGINE_H_
