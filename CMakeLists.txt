cmake_minimum_required(VERSION 3.25)
project(Snapgraph VERSION 0.1.0 LANGUAGES C CXX)

option(SNAPGRAPH_BUILD_PROGRAMS "Build the server and the command line, not only the client library"
  ${PROJECT_IS_TOP_LEVEL})
option(SNAPGRAPH_BUILD_TESTS "Build the tests and benchmarks" ${SNAPGRAPH_BUILD_PROGRAMS})
option(SNAPGRAPH_FUZZ "Link the fuzz targets with libFuzzer, which needs Clang" OFF)
set(SNAPGRAPH_SANITIZE "" CACHE STRING "A value for -fsanitize=, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  option(CMAKE_UNITY_BUILD "Compile each target as one file, which is faster from scratch" ON)
endif()

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(base)
add_subdirectory(proto)
add_subdirectory(client/cpp)

if(SNAPGRAPH_BUILD_PROGRAMS)
  add_subdirectory(formats)
  add_subdirectory(graph)
  add_subdirectory(algorithms)
  add_subdirectory(storage)
  add_subdirectory(server)
  add_subdirectory(client/cli)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()

if(SNAPGRAPH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(bench)
  add_subdirectory(tests)
endif()
