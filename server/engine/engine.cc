#include "server/engine/engine.h"

#include <algorithm>
#include <utility>

namespace snapgraph {

Engine::Engine(const EngineOptions& options, std::unique_ptr<Store> store)
    : store_(std::move(store)),
      memory_(options.work_bytes),
      stream_above_bytes_(std::min(options.stream_above_bytes, options.work_bytes)),
      push_meter_{options.max_work},
      backups_(options.backups),
      jobs_(store_->job_log(), heavy_),
      write_queue_(*store_, writes_, options.queue_limit),
      queries_({"query", options.threads, options.queue_limit}),
      writes_({"write", options.threads, options.queue_limit}),
      imports_({"import", options.threads, options.queue_limit}),
      // One for a job, and one for the calls beside it.
      heavy_({"heavy", std::max<size_t>(options.threads, 2), options.queue_limit, /*niceness=*/10}),
      purges_({"purge", 1, options.queue_limit}),
      copies_({"backup", 1, options.queue_limit, /*niceness=*/10}) {}

absl::StatusOr<std::unique_ptr<Engine>> Engine::Open(const EngineOptions& options) {
  SG_ASSIGN_OR_RETURN(std::unique_ptr<Store> store, Store::Open(options.store));
  std::unique_ptr<Engine> engine(new Engine(options, std::move(store)));
  SG_RETURN_IF_ERROR(engine->jobs_.Load());
  // A replica may share the directory with the server that writes it.
  if (options.backups && !options.store.read_only) SG_RETURN_IF_ERROR(engine->backups_->Prepare());
  return engine;
}

}  // namespace snapgraph
