set(CMAKE_POSITION_INDEPENDENT_CODE ON)  # Users may link the client into a shared library.
set(CMAKE_UNITY_BUILD OFF)
set(generated "${CMAKE_CURRENT_BINARY_DIR}")

set(protos attributes backups cluster embed evaluate feeds graphs jobs models nodes recommend
           signatures snapgraph writes)
list(TRANSFORM protos PREPEND snapgraph/v1/)
list(TRANSFORM protos APPEND .pb.cc OUTPUT_VARIABLE sources)
list(TRANSFORM protos APPEND .pb.h OUTPUT_VARIABLE headers)
list(TRANSFORM protos APPEND .proto)

add_custom_command(
  OUTPUT ${sources} ${headers} snapgraph/v1/snapgraph.grpc.pb.cc snapgraph/v1/snapgraph.grpc.pb.h
         api.binpb
  COMMAND protobuf::protoc -I "${CMAKE_CURRENT_SOURCE_DIR}" --cpp_out "${generated}"
          --descriptor_set_out api.binpb --include_imports --include_source_info ${protos}
  COMMAND protobuf::protoc -I "${CMAKE_CURRENT_SOURCE_DIR}" --grpc_out "${generated}"
          --plugin protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>
          snapgraph/v1/snapgraph.proto
  DEPENDS ${protos})
add_custom_target(snapgraph_proto_sources DEPENDS ${headers})
add_library(snapgraph_proto STATIC ${sources} snapgraph/v1/snapgraph.grpc.pb.cc)
add_dependencies(snapgraph_proto snapgraph_proto_sources)
add_library(snapgraph::proto ALIAS snapgraph_proto)
target_include_directories(snapgraph_proto SYSTEM PUBLIC "$<BUILD_INTERFACE:${generated}>")
target_link_libraries(snapgraph_proto PUBLIC gRPC::grpc++ protobuf::libprotobuf)

if(NOT SNAPGRAPH_BUILD_PROGRAMS)
  return()
endif()

# The messages of the standard health service.
string(REPLACE "/grpc/health/v1/health.proto" "" grpc_protos "${GRPC_HEALTH_PROTO}")
add_custom_command(
  OUTPUT grpc/health/v1/health.pb.cc grpc/health/v1/health.pb.h
  COMMAND protobuf::protoc -I "${grpc_protos}" --cpp_out "${generated}" grpc/health/v1/health.proto
  DEPENDS "${GRPC_HEALTH_PROTO}")
add_custom_target(snapgraph_health_sources DEPENDS grpc/health/v1/health.pb.h)
add_dependencies(snapgraph_proto_sources snapgraph_health_sources)
add_library(snapgraph_health_proto OBJECT grpc/health/v1/health.pb.cc)
add_dependencies(snapgraph_health_proto snapgraph_health_sources)
target_include_directories(snapgraph_health_proto SYSTEM PUBLIC "${generated}")
target_link_libraries(snapgraph_health_proto PUBLIC protobuf::libprotobuf)
