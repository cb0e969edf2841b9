#ifndef SNAPGRAPH_SERVER_ENGINE_ENGINE_H_
#define SNAPGRAPH_SERVER_ENGINE_ENGINE_H_

#include <cstddef>
#include <memory>
#include <semaphore>

#include "base/status.h"
#include "base/worker_pool.h"
#include "server/engine/jobs.h"
#include "server/engine/memory_budget.h"
#include "server/engine/write_queue.h"
#include "storage/store.h"

namespace snapgraph {

struct EngineOptions {
  StoreOptions store;
  size_t threads = 1;                        // In each pool but the purges'.
  size_t queue_limit = 1024;                 // For each pool.
  uint64_t work_bytes = UsableMemory() / 2;  // For all heavy work together.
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
  Jobs& jobs() { return jobs_; }
  WriteQueue& write_queue() { return write_queue_; }
  std::counting_semaphore<>& import_slots() { return import_slots_; }

  // Separate pools keep one kind of load from starving another.
  WorkerPool& queries() { return queries_; }  // Single nodes and batches.
  WorkerPool& writes() { return writes_; }    // Batches, creates and drops.
  WorkerPool& imports() { return imports_; }  // A commit may take minutes.
  WorkerPool& heavy() { return heavy_; }      // Whole graphs, at a lower CPU priority.
  WorkerPool& purges() { return purges_; }    // They wait for work on the other pools.

 private:
  Engine(const EngineOptions& options, std::unique_ptr<Store> store);

  const std::unique_ptr<Store> store_;
  std::counting_semaphore<> import_slots_{kMaxImports};
  MemoryBudget memory_;
  Jobs jobs_;
  WriteQueue write_queue_;
  // Last, so that their tasks end first.
  WorkerPool queries_;
  WorkerPool writes_;
  WorkerPool imports_;
  WorkerPool heavy_;
  WorkerPool purges_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_ENGINE_ENGINE_H_
