snapgraph_library(graph
  SOURCES components.cc csr_graph.cc node.cc row.cc
  PUBLIC snapgraph::base
  PRIVATE PkgConfig::xxhash)
