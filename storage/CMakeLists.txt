set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")
set(sources "${generated}/storage/cluster.pb.cc" "${generated}/storage/records.pb.cc")
set(headers "${generated}/storage/cluster.pb.h" "${generated}/storage/records.pb.h")
add_custom_command(
  OUTPUT ${sources} ${headers}
  COMMAND protobuf::protoc -I "${PROJECT_SOURCE_DIR}" --cpp_out "${generated}"
          storage/cluster.proto storage/records.proto
  DEPENDS cluster.proto records.proto)
add_custom_target(snapgraph_record_sources DEPENDS ${headers})
add_dependencies(snapgraph_proto_sources snapgraph_record_sources)
add_library(snapgraph_records STATIC ${sources})
set_target_properties(snapgraph_records PROPERTIES UNITY_BUILD OFF)
add_dependencies(snapgraph_records snapgraph_record_sources)
target_include_directories(snapgraph_records SYSTEM PUBLIC "${generated}")
target_link_libraries(snapgraph_records PUBLIC protobuf::libprotobuf)

snapgraph_library(storage
  SOURCES
    attributes/attribute_codec.cc
    attributes/attribute_editor.cc
    attributes/attribute_table.cc
    attributes/columns.cc
    attributes/number_page.cc
    attributes/tag_column.cc
    backups/backup_numbers.cc
    backups/backups.cc
    backups/ownership.cc
    backups/store_copy.cc
    backups/verify.cc
    buffer/edit_log.cc
    buffer/edited_rows.cc
    buffer/write_back.cc
    buffer/write_back_thread.cc
    buffer/write_buffer.cc
    bulk/arc_sorter.cc
    bulk/edge_spool.cc
    bulk/graph_builder.cc
    bulk/graph_import.cc
    bulk/key_numbers.cc
    bulk/key_spool.cc
    bulk/row_loader.cc
    bulk/scratch_file.cc
    bulk/shipment.cc
    cache/cached_row.cc
    cache/id_cache.cc
    cache/ring_cache.cc
    columns/column_view.cc
    columns/node_column.cc
    columns/node_columns.cc
    columns/removal_watch.cc
    commit/apply.cc
    commit/apply_batch.cc
    commit/apply_columns.cc
    commit/apply_configure.cc
    commit/apply_feeds.cc
    commit/apply_import.cc
    commit/batch.cc
    commit/catalog.cc
    commit/committer.cc
    commit/edge_change.cc
    commit/leases.cc
    commit/receipts.cc
    commit/recovery.cc
    commit/transaction.cc
    graph_record.cc
    kv/database.cc
    kv/generations.cc
    kv/keys.cc
    kv/rocks/database.cc
    kv/rocks/files/checked_tables.cc
    kv/rocks/files/directory_lock.cc
    kv/rocks/files/fail_stop.cc
    kv/rocks/files/listing.cc
    kv/rocks/files/parallel_reads.cc
    kv/rocks/files/record_file.cc
    kv/rocks/files/recovery.cc
    kv/rocks/files/rehearsed_reads.cc
    kv/rocks/files/space.cc
    kv/rocks/files/synced_lengths.cc
    kv/rocks/instance.cc
    kv/rocks/options.cc
    kv/rocks/scrub.cc
    kv/rocks/stats.cc
    kv/rocks/status.cc
    kv/rocks/table_writers.cc
    kv/rocks/view.cc
    local/job_log.cc
    local/lineage.cc
    local/membership.cc
    local/signature_history.cc
    migration/converted_database.cc
    migration/format1.cc
    migration/formats.cc
    nodes/key_index.cc
    nodes/node_blocks.cc
    nodes/node_editor.cc
    nodes/node_table.cc
    rows/cache_refill.cc
    rows/chunks.cc
    rows/reader.cc
    rows/row_codec.cc
    rows/row_editor.cc
    rows/row_edits.cc
    rows/row_fetcher.cc
    rows/stored_rows.cc
    rows/time_index.cc
    rows/timeline_reader.cc
    snapshot.cc
    store.cc
  PUBLIC snapgraph::graph snapgraph_records absl::btree absl::flat_hash_map absl::flat_hash_set
         absl::inlined_vector roaring::roaring
  PRIVATE absl::strings RocksDB::rocksdb-shared PkgConfig::xxhash hwy::hwy_contrib hwy::hwy)
