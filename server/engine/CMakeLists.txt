snapgraph_library(engine
  SOURCES
    descriptors.cc
    eligibility.cc
    embedder.cc
    engine.cc
    graph_scan.cc
    importer.cc
    inline_data.cc
    jobs.cc
    kept_signatures.cc
    link_scorer.cc
    memory_budget.cc
    neighbors.cc
    node_query.cc
    page_rank.cc
    parser_thread.cc
    reasons.cc
    recommender.cc
    write_queue.cc
  PUBLIC snapgraph::algorithms snapgraph::formats snapgraph::storage absl::flat_hash_set
  PRIVATE absl::strings)
