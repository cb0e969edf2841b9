find_package(GTest CONFIG REQUIRED)

add_compile_definitions(SNAPGRAPH_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

snapgraph_library(test_files SOURCES support/temporary_directory.cc)
snapgraph_library(test_support
  SOURCES support/graphs.cc support/memory_database.cc support/model.cc
  PUBLIC snapgraph::storage snapgraph::test_files GTest::gmock)

# Every build compiles the entry points, so that they are checked; only libFuzzer has their main().
snapgraph_library(fuzz_targets
  SOURCES fuzz/targets.cc fuzz/libfuzzer_entry.cc
  PRIVATE snapgraph::formats snapgraph::test_files absl::strings)
if(SNAPGRAPH_FUZZ)
  add_executable(fuzzer $<TARGET_OBJECTS:snapgraph_fuzz_targets>)
  target_link_libraries(fuzzer PRIVATE snapgraph::fuzz_targets -fsanitize=fuzzer)
endif()

# It is built against the installed package by a test, and is here only to be linted.
add_library(consumer OBJECT EXCLUDE_FROM_ALL consumer/main.cc)
target_link_libraries(consumer PRIVATE snapgraph::client)

# snapgraph_test(FOLDER SOURCES ... PRIVATE libraries...) builds and registers one folder's tests.
function(snapgraph_test folder)
  cmake_parse_arguments(ARG "" "" "SOURCES;PRIVATE" ${ARGN})
  list(TRANSFORM ARG_SOURCES PREPEND "${folder}/")
  cmake_path(GET folder FILENAME name)
  snapgraph_program(${name}_test
    SOURCES ${ARG_SOURCES}
    PRIVATE ${ARG_PRIVATE} snapgraph::test_support GTest::gmock_main)
  set_target_properties(${name}_test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
endfunction()
include(GoogleTest)

snapgraph_test(base SOURCES block_pool_test.cc environment_test.cc text_test.cc)
snapgraph_test(graph SOURCES csr_graph_test.cc)
snapgraph_test(algorithms
  SOURCES embedding/links_test.cc embedding/snap_embed_test.cc pagerank/forward_push_test.cc
          points/neighbor_search_test.cc recommend/damping_test.cc spectral/signature_test.cc
  PRIVATE snapgraph::algorithms Eigen3::Eigen hwy::hwy)
snapgraph_test(algorithms/learned
  SOURCES dmon/dmon_test.cc frede/frede_test.cc matrices_test.cc sgr/sgr_test.cc verse/verse_test.cc
  PRIVATE snapgraph::algorithms Eigen3::Eigen hwy::hwy)
snapgraph_test(storage
  SOURCES arc_sorter_test.cc import_order_test.cc leases_test.cc node_table_test.cc row_codec_test.cc node_columns_test.cc
          store_test.cc table_damage_test.cc tag_column_test.cc timed_test.cc write_buffer_test.cc
          write_test.cc)
snapgraph_test(formats
  SOURCES edge_list_test.cc filter_test.cc graph_file_test.cc line_reader_test.cc times_test.cc
  PRIVATE snapgraph::formats absl::strings ZLIB::ZLIB)
snapgraph_test(fuzz SOURCES targets_test.cc PRIVATE snapgraph::fuzz_targets)
snapgraph_test(server
  SOURCES grpc/raw_services_test.cc grpc/service_test.cc http/json_printer_test.cc
          replication/repeat_filter_test.cc runtime/expirer_test.cc runtime/write_queue_test.cc
          writes/model_test.cc
  PRIVATE snapgraph::server snapgraph::replication snapgraph::client)
snapgraph_test(crash
  SOURCES disk_test.cc faulty_disk.cc migration_test.cc replicas_test.cc
  PRIVATE RocksDB::rocksdb-shared)
file(ARCHIVE_EXTRACT INPUT "${CMAKE_CURRENT_SOURCE_DIR}/storage/migration/format1.tar.gz"
  DESTINATION "${CMAKE_CURRENT_BINARY_DIR}/format1")
target_compile_definitions(crash_test PRIVATE
  SNAPGRAPH_FORMAT1_STORE="${CMAKE_CURRENT_BINARY_DIR}/format1/store")
snapgraph_test(race
  SOURCES jobs_test.cc memory_budget_test.cc parser_thread_test.cc race_test.cc ring_cache_test.cc node_columns_test.cc
          worker_pool_test.cc
  PRIVATE snapgraph::engine)
