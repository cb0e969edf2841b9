snapgraph_library(client
  SOURCES client.cc
  PUBLIC snapgraph::base snapgraph::proto)
