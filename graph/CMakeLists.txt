snapgraph_library(graph
  SOURCES community_order.cc components.cc csr_graph.cc heat.cc node.cc row.cc row_source.cc
          timeline.cc timeline_graph.cc
  PUBLIC snapgraph::base
  PRIVATE PkgConfig::xxhash)
