# Language settings, warnings and the shape of the project's targets.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# A fused multiply-add rounds differently, so contraction would tie a vector's bytes to the CPU.
add_compile_options(-ffp-contract=off)

# From version 18, Clang names some templates differently from the GCC that built Debian's Abseil.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 18)
  add_compile_options(-fclang-abi-compat=17)
endif()

if(SNAPGRAPH_SANITIZE)
  add_compile_options(
    -fsanitize=${SNAPGRAPH_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${SNAPGRAPH_SANITIZE})
endif()

if(SNAPGRAPH_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# With CMAKE_UNITY_BUILD each target is one file, so that its libraries' headers are read only once.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(CMAKE_UNITY_BUILD)
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()

add_library(snapgraph_options INTERFACE)
target_include_directories(snapgraph_options INTERFACE "${PROJECT_SOURCE_DIR}")
# GCC 12 warns falsely with -Wrestrict wherever a literal is added to a std::string.
target_compile_options(snapgraph_options INTERFACE
  -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

# snapgraph_library(NAME SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...])
function(snapgraph_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(snapgraph_${name} STATIC ${ARG_SOURCES})
  add_library(snapgraph::${name} ALIAS snapgraph_${name})
  target_include_directories(snapgraph_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  target_compile_features(snapgraph_${name} PUBLIC cxx_std_20)
  target_link_libraries(snapgraph_${name}
    PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE} $<BUILD_INTERFACE:snapgraph_options>)
endfunction()

# snapgraph_program(NAME SOURCES ... PRIVATE libraries...)
function(snapgraph_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PRIVATE" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_compile_definitions(${name} PRIVATE SNAPGRAPH_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${name} PRIVATE ${ARG_PRIVATE} snapgraph_options)
endfunction()
