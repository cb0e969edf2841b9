snapgraph_library(algorithms
  SOURCES
    embedding/buckets.cc
    embedding/links.cc
    embedding/snap_embed.cc
    learned/cosines.cc
    learned/dmon.cc
    learned/dmon_network.cc
    learned/feature_matrix.cc
    learned/frede.cc
    learned/layers.cc
    learned/log_page_rank.cc
    learned/matrices.cc
    learned/sgr.cc
    learned/sgr_graphs.cc
    learned/sgr_training.cc
    learned/similarity.cc
    learned/verse.cc
    learned/verse_steps.cc
    pagerank/find_negative.cc
    pagerank/push_options.cc
    pagerank/push_scratch.cc
    pagerank/ranking.cc
    points/approximate_neighbors.cc
    points/exact_neighbors.cc
    points/imd.cc
    spectral/distance.cc
    spectral/exact_spectrum.cc
    spectral/expansions.cc
    spectral/graph_matrix.cc
    spectral/heat_sums.cc
    spectral/interpolated_spectrum.cc
    spectral/lanczos.cc
    spectral/lanczos_kernels.cc
    spectral/moments.cc
    spectral/quadrature.cc
    spectral/resampled_spectrum.cc
    spectral/signature.cc
    spectral/signature_options.cc
    spectral/slaq.cc
    spectral/sparse_matrix.cc
    spectral/spectrum.cc
    spectral/split.cc
    spectral/streamed_spectrum.cc
    spectral/striped_matrix.cc
    spectral/tridiagonal.cc
    spectral/tridiagonal_eigenvalues.cc
  PUBLIC snapgraph::graph absl::flat_hash_map
  PRIVATE Eigen3::Eigen hwy::hwy Spectra::Spectra)
target_include_directories(snapgraph_algorithms SYSTEM PRIVATE
  "${HNSWLIB_INCLUDE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
# Matrices begin a cache line, as the kernels that are picked at run time need for their speed.
target_compile_definitions(snapgraph_algorithms PUBLIC
  EIGEN_MAX_ALIGN_BYTES=64 EIGEN_MAX_STATIC_ALIGN_BYTES=16)

# Highway includes each of these again by name, and hnswlib's header defines functions.
set_source_files_properties(
  embedding/buckets.cc learned/layers.cc learned/matrices.cc learned/verse_steps.cc
  pagerank/find_negative.cc points/approximate_neighbors.cc points/exact_neighbors.cc
  spectral/heat_sums.cc spectral/lanczos_kernels.cc spectral/tridiagonal.cc
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# SGR's weights become a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS learned/sgr_weights.bin)
file(READ learned/sgr_weights.bin weights HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" weights "${weights}")
file(GENERATE OUTPUT sgr_weights.inc CONTENT "\"${weights}\"\n")

snapgraph_program(train_sgr
  SOURCES learned/train_sgr_main.cc
  PRIVATE snapgraph::algorithms absl::strings Eigen3::Eigen)
