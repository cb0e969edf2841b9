#include "server/runtime/engine.h"

#include <algorithm>
#include <utility>

#include "base/block_pool.h"
#include "base/machine.h"
#include "server/runtime/query_memory.h"
#include "storage/local/membership.h"

namespace snapgraph {
namespace {

// This many clients can each run a long task on one pool before another's short task has to wait.
constexpr size_t kSpareThreads = 14;

WorkerPool::Options PoolOptions(const EngineOptions& options, const char* name, size_t threads,
                                size_t spare_threads, int niceness) {
  return {name, threads, options.queue_limit, niceness, spare_threads};
}

// For a pool whose threads push.
WorkerPool::Options WithScratch(WorkerPool::Options options, MemoryBudget& memory,
                                uint64_t small_bytes) {
  options.new_scratch = [&memory, small_bytes] { return NewPushScratch(memory, small_bytes); };
  return options;
}

WorkerPool::Options WithGuests(WorkerPool::Options options) {
  options.guests = TransportThreads(options.threads);
  return options;
}

void RefillInBackground(const std::stop_token& stop, const Store& store) {
  Cancellation cancellation;
  const std::stop_callback on_stop(stop, [&] { cancellation.Cancel(); });
  LowerThreadPriority(/*niceness=*/15);
  store.RefillCache(cancellation);
}

}  // namespace

Engine::Engine(const EngineOptions& options, std::unique_ptr<MemoryBudget> memory,
               std::unique_ptr<Store> store)
    : memory_(std::move(memory)),
      store_(std::move(store)),
      work_memory_(
          {options.work_bytes, "choose a cheaper method, or raise its --work-mb", memory_.get()}),
      answer_memory_({.bytes = options.shared_bytes / 2,
                      .remedy = "ask for fewer results, or give the server more memory",
                      .parent = memory_.get(),
                      .kept_for_small = options.shared_bytes / 8}),
      link_cache_memory_({.bytes = options.shared_bytes / 8, .parent = memory_.get()}),
      process_bytes_(options.process_bytes),
      stream_above_bytes_(options.stream_above_bytes),
      push_meter_{options.max_work},
      backups_(options.backups),
      jobs_(store_->job_log(), heavy_),
      write_queue_(*store_, writes_, options.queue_limit),
      queries_(
          WithScratch(WithGuests(PoolOptions(options, "query", options.threads, 0, /*niceness=*/0)),
                      *memory_, kSmallQueryBytes)),
      slow_queries_(
          WithScratch(PoolOptions(options, "slow", options.threads, kSpareThreads, /*niceness=*/10),
                      *memory_, kSmallQueryBytes / 8)),
      writes_(PoolOptions(options, "write", options.threads, kSpareThreads, /*niceness=*/5)),
      imports_(PoolOptions(options, "import", options.threads, kSpareThreads, /*niceness=*/5)),
      // One for a job, and one for the calls beside it.
      heavy_(WithScratch(
          PoolOptions(options, "heavy", std::max<size_t>(options.threads, 2), kSpareThreads,
                      /*niceness=*/10),
          *memory_, 0)),
      purges_(PoolOptions(options, "purge", 1, 0, /*niceness=*/0)),
      publishes_(PoolOptions(options, "publish", 1, 3, /*niceness=*/0)),
      backup_pool_(PoolOptions(options, "backup", 1, 0, /*niceness=*/10)) {}

Engine::~Engine() {
  jobs_.Stop();
  if (cluster_) cluster_->Stop();
}

absl::StatusOr<std::unique_ptr<Engine>> Engine::Open(const EngineOptions& options) {
  auto memory = std::make_unique<MemoryBudget>(
      MemoryBudget::Options{.bytes = options.shared_bytes,
                            .remedy = "ask for less, drop a graph, or give the server more memory",
                            .kept_for_small = options.shared_bytes / 8,
                            .resident = &BlockPool::total_bytes(),
                            .reclaim = BlockPool::ReleaseFreeBlocks});
  StoreOptions store_options = options.store;
  store_options.memory = memory.get();
  SG_ASSIGN_OR_RETURN(std::unique_ptr<Store> store, Store::Open(store_options));
  std::unique_ptr<Engine> engine(new Engine(options, std::move(memory), std::move(store)));
  SG_ASSIGN_OR_RETURN(const auto membership, ReadMembership(engine->store_->database()));
  if (membership && !options.join && !options.store.read_only) {
    return absl::FailedPreconditionError(
        "the store is a member of a cluster; give its --log, or run --leave-cluster once to go on "
        "alone");
  }
  SG_RETURN_IF_ERROR(engine->jobs_.Load(/*is_shared=*/options.join != nullptr));
  // A replica may share the directory with the server that writes it.
  if (options.backups && !options.store.read_only) SG_RETURN_IF_ERROR(engine->backups_->Prepare());
  engine->refill_ = std::jthread(RefillInBackground, std::cref(*engine->store_));
  if (engine->store_->database().read_only()) return engine;

  if (options.join) {
    SG_ASSIGN_OR_RETURN(engine->cluster_, options.join(*engine));
  }
  engine->expirer_.emplace(*engine->store_, engine->cluster());
  if (options.feeds) {
    SG_ASSIGN_OR_RETURN(engine->feeds_, FeedRunner::Start(*engine->store_, *engine->memory_,
                                                          engine->cluster(), *options.feeds));
  }
  return engine;
}

}  // namespace snapgraph
