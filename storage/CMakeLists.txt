snapgraph_library(storage
  SOURCES
    arc_sorter.cc
    cached_row.cc
    catalog.cc
    chunks.cc
    database.cc
    draft.cc
    generations.cc
    graph_builder.cc
    graph_record.cc
    id_cache.cc
    keys.cc
    node_blocks.cc
    node_table.cc
    reader.cc
    receipts.cc
    ring_cache.cc
    rocks/database.cc
    rocks/scrub.cc
    rocks/status.cc
    rocks/view.cc
    row_codec.cc
    row_editor.cc
    store.cc
    whole_graph.cc
  PUBLIC snapgraph::graph absl::btree absl::flat_hash_map absl::inlined_vector
  PRIVATE absl::strings RocksDB::rocksdb-shared PkgConfig::xxhash hwy::hwy_contrib hwy::hwy)
