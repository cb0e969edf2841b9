# For find_package(Snapgraph), which defines the target snapgraph::client.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(absl CONFIG)
find_dependency(ICU COMPONENTS uc)
find_dependency(Protobuf)
find_dependency(gRPC CONFIG)

include("${CMAKE_CURRENT_LIST_DIR}/SnapgraphTargets.cmake")
