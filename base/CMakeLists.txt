set(CMAKE_POSITION_INDEPENDENT_CODE ON)  # Users may link the client into a shared library.
snapgraph_library(base
  SOURCES attributes.cc block_pool.cc endpoint.cc events.cc fair_queue.cc log.cc machine.cc
          memory_budget.cc node_key.cc text.cc worker_pool.cc zeroed_memory.cc
  PUBLIC absl::cord absl::status absl::statusor absl::str_format absl::function_ref Threads::Threads
  PRIVATE absl::strings absl::time ICU::uc)
