# A project of a user's. It finds the installed client, or fetches it if given -DSNAPGRAPH_GIT=URL.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES C CXX)

if(SNAPGRAPH_GIT)
  include(FetchContent)
  FetchContent_Declare(Snapgraph GIT_REPOSITORY "${SNAPGRAPH_GIT}" GIT_TAG HEAD)
  FetchContent_MakeAvailable(Snapgraph)
else()
  find_package(Snapgraph 0.1 REQUIRED)
endif()

add_executable(consumer main.cc)
target_link_libraries(consumer PRIVATE snapgraph::client)
