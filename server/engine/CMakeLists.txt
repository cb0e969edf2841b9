snapgraph_library(engine
  SOURCES
    descriptors.cc
    eligibility.cc
    embedder.cc
    engine.cc
    importer.cc
    link_scorer.cc
    neighbors.cc
    node_query.cc
    page_rank.cc
    reasons.cc
    recommender.cc
    write_queue.cc
  PUBLIC snapgraph::algorithms snapgraph::storage absl::flat_hash_set
  PRIVATE absl::strings)
