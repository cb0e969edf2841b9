snapgraph_library(rpc
  SOURCES
    admission.cc
    backup_handlers.cc
    call.cc
    catalog_handlers.cc
    descriptor_handlers.cc
    embedding_handlers.cc
    export_handlers.cc
    figures.cc
    gate.cc
    health.cc
    import_handlers.cc
    inline_handlers.cc
    job_handlers.cc
    listener.cc
    message_size.cc
    methods.cc
    metrics.cc
    model_handlers.cc
    node_handlers.cc
    raw_service.cc
    recommend_handlers.cc
    server.cc
    service.cc
    signature_messages.cc
    tokens.cc
    train_handlers.cc
    write_handlers.cc
  PUBLIC snapgraph::engine absl::flat_hash_map
  PRIVATE snapgraph::proto snapgraph_health_proto absl::hash absl::strings OpenSSL::SSL gRPC::grpc
          prometheus-cpp::core prometheus-cpp::pull gRPC::grpc++_reflection)
