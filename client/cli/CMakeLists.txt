add_library(snapgraph_cli OBJECT
  arguments.cc
  commands/attributes/list.cc
  commands/attributes/load.cc
  commands/attributes/set.cc
  commands/backups.cc
  commands/cluster.cc
  commands/embed/embed.cc
  commands/embed/link.cc
  commands/graphs/catalog.cc
  commands/graphs/export.cc
  commands/graphs/import.cc
  commands/graphs/neighbors.cc
  commands/health.cc
  commands/job.cc
  commands/models/communities.cc
  commands/models/features.cc
  commands/models/model.cc
  commands/models/similar.cc
  commands/models/train.cc
  commands/pins.cc
  commands/recommend/evaluate.cc
  commands/recommend/pagerank.cc
  commands/recommend/recommend.cc
  commands/recommend/trending.cc
  commands/signatures/collection.cc
  commands/signatures/descriptor.cc
  commands/signatures/imd.cc
  commands/signatures/parts.cc
  commands/writes/batch_sender.cc
  commands/writes/edges.cc
  commands/writes/feeds.cc
  commands/writes/nodes.cc
  commands/writes/purge.cc
  commands/writes/write_checks.cc
  input_arguments.cc
  list_arguments.cc
  main.cc
  output/evaluations.cc
  output/fields.cc
  output/output.cc
  output/signatures.cc
  output/vectors.cc)
target_link_libraries(snapgraph_cli PRIVATE
  snapgraph::client snapgraph::formats snapgraph_options absl::strings CLI11::CLI11
  nlohmann_json::nlohmann_json)
target_compile_definitions(snapgraph_cli PRIVATE SNAPGRAPH_VERSION="${PROJECT_VERSION}")

# Loading gRPC, Protobuf and Abseil as 50 shared libraries takes longer than most commands, so they
# are linked in. Our archives are named as files, or CMake would add the shared ones after all.
pkg_check_modules(grpc REQUIRED grpc++)
list(FILTER grpc_STATIC_LIBRARIES EXCLUDE REGEX "^(ssl|crypto|z|dl|rt|atomic)$")
list(TRANSFORM grpc_STATIC_LIBRARIES REPLACE ".+" "-l:lib\\0.a")
set(own snapgraph_client snapgraph_formats snapgraph_proto snapgraph_base)
list(TRANSFORM own REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
add_executable(snapgraph $<TARGET_OBJECTS:snapgraph_cli>)
add_dependencies(snapgraph ${own})
target_link_libraries(snapgraph PRIVATE
  -Wl,--start-group ${archives} ${grpc_STATIC_LIBRARIES} -l:libprotobuf.a -Wl,--end-group
  OpenSSL::SSL OpenSSL::Crypto ICU::uc EXPAT::EXPAT ZLIB::ZLIB PkgConfig::libzstd
  ${CSV_LIBRARY})
