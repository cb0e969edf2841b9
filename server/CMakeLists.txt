# Thin wrappers of librdkafka.
snapgraph_library(kafka
  SOURCES kafka/admin.cc kafka/consumer.cc kafka/handle.cc kafka/producer.cc kafka/settings.cc
  PUBLIC snapgraph::base
  PRIVATE absl::strings PkgConfig::rdkafka)

# The features' logic, which knows neither the API's messages nor a transport.
snapgraph_library(engine
  SOURCES
    attributes/attribute_import.cc
    attributes/bind_condition.cc
    attributes/condition.cc
    attributes/node_filter.cc
    attributes/node_listing.cc
    attributes/stored_tags.cc
    backups/backup_manager.cc
    cluster/members.cc
    cluster/pins.cc
    communities/local_community.cc
    embed/embedder.cc
    embed/link_scorer.cc
    embed/vector_cache.cc
    evaluate/experiment.cc
    evaluate/known_tags.cc
    evaluate/quality.cc
    evaluate/rankers.cc
    evaluate/splits.cc
    evaluate/tuning.cc
    features/features.cc
    feeds/feeds.cc
    graphs/catalog.cc
    graphs/graph_scan.cc
    graphs/named_nodes.cc
    graphs/neighbors.cc
    graphs/node_lookup.cc
    graphs/validation.cc
    imports/importer.cc
    imports/parser_thread.cc
    models/frede_trainer.cc
    models/models.cc
    models/trainers.cc
    models/training.cc
    purge/purge.cc
    recommend/arrange.cc
    recommend/configure.cc
    recommend/eligibility.cc
    recommend/empty_walk.cc
    recommend/explain.cc
    recommend/history.cc
    recommend/list_plan.cc
    recommend/next_item_reasons.cc
    recommend/page_rank.cc
    recommend/plan.cc
    recommend/popular.cc
    recommend/reasons.cc
    recommend/recommender.cc
    recommend/result_list.cc
    recommend/retrieve.cc
    recommend/score.cc
    recommend/settings.cc
    recommend/trending.cc
    runtime/engine.cc
    runtime/expirer.cc
    runtime/feeds/event_parser.cc
    runtime/feeds/feed_reader.cc
    runtime/feeds/feed_runner.cc
    runtime/idle_cache.cc
    runtime/jobs.cc
    runtime/publish_requests.cc
    runtime/write_queue.cc
    signatures/descriptors.cc
    signatures/inline_data.cc
    signatures/kept_signatures.cc
    signatures/parts.cc
    similar/live_search.cc
    similar/model_index.cc
    similar/nearest_nodes.cc
    writes/writes.cc
  PUBLIC snapgraph::algorithms snapgraph::formats snapgraph::kafka snapgraph::storage
         absl::flat_hash_set
  PRIVATE absl::strings)

# The handlers, the method table, gRPC and the metrics.
snapgraph_library(rpc
  SOURCES
    api/admission.cc
    api/authorizer.cc
    api/call_options.cc
    api/message_size.cc
    api/methods.cc
    api/tokens.cc
    api/watchdog.cc
    attributes/attribute_handlers.cc
    backups/backup_handlers.cc
    calls/call.cc
    calls/method_call.cc
    cluster/cluster_handlers.cc
    communities/community_handlers.cc
    embed/embed_handlers.cc
    embed/embed_messages.cc
    evaluate/evaluate_handlers.cc
    features/feature_handlers.cc
    feeds/feed_handlers.cc
    graphs/graph_handlers.cc
    graphs/graph_messages.cc
    grpc/grpc_server.cc
    grpc/health.cc
    grpc/listener.cc
    grpc/raw_services.cc
    grpc/raw_stream.cc
    grpc/service.cc
    imports/import_handlers.cc
    imports/import_messages.cc
    jobs/job_handlers.cc
    metrics/engine_metrics.cc
    metrics/metrics.cc
    models/model_handlers.cc
    models/model_messages.cc
    net/acceptor.cc
    net/tls.cc
    purge/purge_handlers.cc
    recommend/page_rank_handlers.cc
    recommend/recommend_handlers.cc
    recommend/recommend_messages.cc
    signatures/signature_handlers.cc
    signatures/signature_messages.cc
    similar/similar_handlers.cc
    writes/write_handlers.cc
  PUBLIC snapgraph::engine absl::flat_hash_map
  PRIVATE snapgraph::proto snapgraph_health_proto absl::hash absl::strings OpenSSL::SSL gRPC::grpc
          prometheus-cpp::core gRPC::grpc++_reflection)

# Puts files into the program, as `function` of http/embedded.h.
function(snapgraph_embed function)
  set(script "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
  add_custom_command(
    OUTPUT ${function}.cc
    COMMAND "${CMAKE_COMMAND}" -D FUNCTION=${function} -D OUTPUT=${function}.cc "-DFILES=${ARGN}"
            -P "${script}"
    DEPENDS "${script}" ${ARGN}
    VERBATIM)
endfunction()

file(GLOB console CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/console/src/*.*")
set(examples "${PROJECT_SOURCE_DIR}/examples")
snapgraph_embed(ConsoleFiles ${console} "${CHART_JS}" "${examples}/purchases.csv"
                "${examples}/products.csv")
snapgraph_embed(ApiDescriptors "${PROJECT_BINARY_DIR}/proto/api.binpb")
snapgraph_library(embedded SOURCES ConsoleFiles.cc ApiDescriptors.cc)
add_dependencies(snapgraph_embedded snapgraph_proto_sources)

# HTTP, and the server that has both transports.
snapgraph_library(server
  SOURCES
    http/call_body.cc
    http/connect.cc
    http/connection.cc
    http/http_call.cc
    http/http_server.cc
    http/json_codec.cc
    http/json_printer.cc
    http/openapi.cc
    http/origins.cc
    http/pages.cc
    http/routes.cc
    http/uploads.cc
    server.cc
  PUBLIC snapgraph::rpc
  PRIVATE snapgraph::embedded snapgraph::proto absl::strings absl::time snapgraph_boost
          nlohmann_json::nlohmann_json OpenSSL::SSL)
target_compile_definitions(snapgraph_server PRIVATE SNAPGRAPH_VERSION="${PROJECT_VERSION}")

# A server's part in a cluster.
snapgraph_library(replication
  SOURCES
    replication/appender.cc
    replication/copier.cc
    replication/follower.cc
    replication/log_topic.cc
    replication/member.cc
    replication/outbox.cc
    replication/publish_relay.cc
    replication/purges.cc
    replication/read_gate.cc
    replication/repeat_filter.cc
    replication/replica_state.cc
    replication/roster.cc
    replication/transfers.cc
  PUBLIC snapgraph::engine
  PRIVATE snapgraph::client absl::strings)

snapgraph_program(snapgraphd
  SOURCES cluster_setup.cc flags.cc main.cc
  PRIVATE snapgraph::replication snapgraph::server absl::strings CLI11::CLI11)
