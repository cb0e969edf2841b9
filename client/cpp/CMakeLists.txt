set(CMAKE_POSITION_INDEPENDENT_CODE ON)  # Users may link the client into a shared library.
snapgraph_library(client
  SOURCES channel.cc client.cc cluster.cc connection.cc health.cc models.cc spool.cc streams.cc
  PUBLIC snapgraph::base snapgraph::proto
  PRIVATE absl::strings)
