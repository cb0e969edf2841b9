snapgraph_library(engine
  SOURCES descriptors.cc embedder.cc engine.cc importer.cc node_query.cc page_rank.cc
  PUBLIC snapgraph::algorithms snapgraph::storage
  PRIVATE absl::strings)
