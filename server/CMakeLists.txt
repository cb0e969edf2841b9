add_subdirectory(engine)
add_subdirectory(rpc)

snapgraph_program(snapgraphd
  SOURCES flags.cc main.cc
  PRIVATE snapgraph::rpc absl::strings CLI11::CLI11)
