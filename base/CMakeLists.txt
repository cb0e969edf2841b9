set(CMAKE_POSITION_INDEPENDENT_CODE ON)  # Users may link the client into a shared library.
snapgraph_library(base
  SOURCES block_pool.cc endpoint.cc log.cc machine.cc node_key.cc text.cc worker_pool.cc zeroed_memory.cc
  PUBLIC absl::cord absl::status absl::statusor absl::str_format absl::function_ref Threads::Threads
  PRIVATE absl::strings absl::time ICU::uc)
