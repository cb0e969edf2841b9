snapgraph_library(storage
  SOURCES
    arc_sorter.cc
    database.cc
    generation.cc
    graph_builder.cc
    graph_record.cc
    id_cache.cc
    keys.cc
    node_blocks.cc
    node_table.cc
    reader.cc
    ring_cache.cc
    row_codec.cc
    store.cc
    whole_graph.cc
  PUBLIC snapgraph::graph absl::flat_hash_map
  PRIVATE RocksDB::rocksdb-shared PkgConfig::xxhash hwy::hwy_contrib hwy::hwy)
