add_subdirectory(engine)
add_subdirectory(rpc)

snapgraph_program(snapgraphd
  SOURCES main.cc
  PRIVATE snapgraph::rpc snapgraph_health_proto CLI11::CLI11)
