snapgraph_library(graph
  SOURCES components.cc csr_graph.cc node.cc row.cc row_source.cc
  PUBLIC snapgraph::base
  PRIVATE PkgConfig::xxhash)
