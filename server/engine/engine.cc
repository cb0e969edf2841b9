#include "server/engine/engine.h"

#include <utility>

namespace snapgraph {

Engine::Engine(const EngineOptions& options, std::unique_ptr<Store> store)
    : store_(std::move(store)),
      write_queue_(*store_, writes_, options.queue_limit),
      queries_({"query", options.threads, options.queue_limit}),
      writes_({"write", options.threads, options.queue_limit}),
      imports_({"import", options.threads, options.queue_limit}),
      heavy_({"heavy", options.threads, options.queue_limit, /*niceness=*/10}),
      purges_({"purge", 1, options.queue_limit}) {}

absl::StatusOr<std::unique_ptr<Engine>> Engine::Open(const EngineOptions& options) {
  SG_ASSIGN_OR_RETURN(std::unique_ptr<Store> store, Store::Open(options.store));
  return std::unique_ptr<Engine>(new Engine(options, std::move(store)));
}

}  // namespace snapgraph
