snapgraph_library(rpc
  SOURCES
    call.cc
    catalog_handlers.cc
    descriptor_handlers.cc
    embedding_handlers.cc
    metrics.cc
    node_handlers.cc
    recommend_handlers.cc
    server.cc
    write_handlers.cc
  PUBLIC snapgraph::engine
  PRIVATE snapgraph::proto prometheus-cpp::core prometheus-cpp::pull gRPC::grpc++_reflection)
