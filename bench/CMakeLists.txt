snapgraph_program(call_bench SOURCES call_bench.cc PRIVATE snapgraph::client snapgraph::engine)
snapgraph_program(catalogue_bench SOURCES catalogue_bench.cc PRIVATE snapgraph::engine absl::strings)
snapgraph_program(cluster_bench SOURCES cluster_bench.cc PRIVATE snapgraph::client absl::strings)
snapgraph_program(generate_edges SOURCES generate_edges.cc PRIVATE snapgraph::graph absl::strings)
snapgraph_program(http_bench SOURCES http_bench.cc PRIVATE snapgraph::client snapgraph_boost)
snapgraph_program(isolation_bench SOURCES isolation_bench.cc PRIVATE snapgraph::client)
snapgraph_program(load_bench SOURCES load_bench.cc PRIVATE snapgraph::client absl::strings)
snapgraph_program(next_item_bench SOURCES next_item_bench.cc PRIVATE snapgraph::engine absl::strings)
snapgraph_program(push_bench
  SOURCES push_bench.cc PRIVATE snapgraph::algorithms snapgraph::storage snapgraph::formats)
snapgraph_program(write_bench SOURCES write_bench.cc PRIVATE snapgraph::client absl::strings)

# NetworKit is not in Debian; scripts/install-tools fetches it.
set(SNAPGRAPH_NETWORKIT "" CACHE PATH "The site-packages directory that holds libnetworkit.so")
if(NOT SNAPGRAPH_NETWORKIT)
  return()
endif()

find_package(OpenMP REQUIRED)
snapgraph_program(embed_bench
  SOURCES embed_bench.cc networkit_peer.cc
  PRIVATE snapgraph::algorithms snapgraph::storage snapgraph::formats OpenMP::OpenMP_CXX
          "${SNAPGRAPH_NETWORKIT}/libnetworkit.so")
target_include_directories(embed_bench SYSTEM PRIVATE "${SNAPGRAPH_NETWORKIT}/include")
# It needs the newer C++ runtime that it came with. The linker alone is told, since CMake would try
# to order that directory's other libraries against the system's.
cmake_path(SET runtime NORMALIZE "${SNAPGRAPH_NETWORKIT}/../..")
target_link_options(embed_bench PRIVATE "-L${runtime}" "LINKER:-rpath,${runtime}")
