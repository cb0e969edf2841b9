snapgraph_library(rpc
  SOURCES
    call.cc
    catalog_handlers.cc
    descriptor_handlers.cc
    embedding_handlers.cc
    export_handlers.cc
    import_handlers.cc
    inline_handlers.cc
    job_handlers.cc
    metrics.cc
    node_handlers.cc
    recommend_handlers.cc
    server.cc
    signature_messages.cc
    write_handlers.cc
  PUBLIC snapgraph::engine
  PRIVATE snapgraph::proto absl::strings
          prometheus-cpp::core prometheus-cpp::pull gRPC::grpc++_reflection)
