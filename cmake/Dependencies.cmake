# Every dependency is a Debian 12 package; scripts/install-packages lists them.

# The client library's, which cmake/SnapgraphConfig.cmake repeats.
find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(Protobuf REQUIRED)
find_package(gRPC CONFIG REQUIRED)
if(NOT SNAPGRAPH_BUILD_PROGRAMS)
  return()
endif()

# Debian's default. Its 1.81 cannot be installed beside its SciPy.
find_package(Boost 1.74 REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(EXPAT REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(roaring CONFIG REQUIRED)
find_package(RocksDB CONFIG REQUIRED)
find_package(Spectra CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(rdkafka REQUIRED IMPORTED_TARGET rdkafka)
pkg_check_modules(libzstd REQUIRED IMPORTED_TARGET libzstd)
find_path(HNSWLIB_INCLUDE_DIR hnswlib/hnswlib.h REQUIRED)
find_file(CHART_JS javascript/chart.js/chart.min.js PATH_SUFFIXES share REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_file(GRPC_HEALTH_PROTO grpc-proto/grpc/health/v1/health.proto PATH_SUFFIXES share REQUIRED)

# Boost 1.74 does not see that Clang has standard coroutines, its dates do not compile there, and
# its coroutines lack an include.
add_library(snapgraph_boost INTERFACE)
target_link_libraries(snapgraph_boost INTERFACE Boost::headers)
target_compile_definitions(snapgraph_boost INTERFACE
  BOOST_ASIO_HAS_CO_AWAIT BOOST_ASIO_HAS_STD_COROUTINE BOOST_ASIO_DISABLE_BOOST_DATE_TIME
  BOOST_BEAST_USE_STD_STRING_VIEW)
target_compile_options(snapgraph_boost INTERFACE "SHELL:-include utility")
