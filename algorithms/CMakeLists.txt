snapgraph_library(algorithms
  SOURCES
    communities/cluster_quality.cc
    communities/leiden.cc
    embedding/buckets.cc
    embedding/links.cc
    embedding/snap_embed.cc
    learned/cosines.cc
    learned/dmon/dmon.cc
    learned/dmon/dmon_network.cc
    learned/dmon/feature_matrix.cc
    learned/frede/frede.cc
    learned/frede/log_page_rank.cc
    learned/layers.cc
    learned/matrices.cc
    learned/sgr/sgr.cc
    learned/sgr/sgr_graphs.cc
    learned/sgr/sgr_training.cc
    learned/verse/similarity.cc
    learned/verse/verse.cc
    learned/verse/verse_steps.cc
    pagerank/push_kernels.cc
    pagerank/push_options.cc
    pagerank/push_scratch.cc
    pagerank/ranking.cc
    points/approximate_neighbors.cc
    points/exact_neighbors.cc
    points/hnsw.cc
    points/imd.cc
    recommend/damping.cc
    recommend/next_item_weights.cc
    recommend/tag_taste.cc
    spectral/distance.cc
    spectral/drift.cc
    spectral/exact/exact_spectrum.cc
    spectral/exact/interpolated_spectrum.cc
    spectral/exact/resampled_spectrum.cc
    spectral/exact/tridiagonal.cc
    spectral/exact/tridiagonal_eigenvalues.cc
    spectral/expansions.cc
    spectral/graph_matrix.cc
    spectral/heat_sums.cc
    spectral/signature.cc
    spectral/signature_options.cc
    spectral/slaq/lanczos.cc
    spectral/slaq/lanczos_kernels.cc
    spectral/slaq/moments.cc
    spectral/slaq/quadrature.cc
    spectral/slaq/slaq.cc
    spectral/slaq/sparse_matrix.cc
    spectral/slaq/streamed_spectrum.cc
    spectral/slaq/striped_matrix.cc
    spectral/spectrum.cc
    spectral/split.cc
  PUBLIC snapgraph::graph absl::flat_hash_map
  PRIVATE Eigen3::Eigen hwy::hwy Spectra::Spectra)
target_include_directories(snapgraph_algorithms SYSTEM PRIVATE
  "${HNSWLIB_INCLUDE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
# Matrices begin a cache line, as the kernels that are picked at run time need for their speed.
target_compile_definitions(snapgraph_algorithms PUBLIC
  EIGEN_MAX_ALIGN_BYTES=64 EIGEN_MAX_STATIC_ALIGN_BYTES=16)

# Highway includes each of these again by name, and hnswlib's header defines functions.
set_source_files_properties(
  embedding/buckets.cc learned/layers.cc learned/matrices.cc learned/verse/verse_steps.cc
  pagerank/push_kernels.cc points/approximate_neighbors.cc points/exact_neighbors.cc
  spectral/heat_sums.cc spectral/slaq/lanczos_kernels.cc spectral/exact/tridiagonal.cc
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# SGR's weights become a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS learned/sgr/sgr_weights.bin)
file(READ learned/sgr/sgr_weights.bin weights HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" weights "${weights}")
file(GENERATE OUTPUT sgr_weights.inc CONTENT "\"${weights}\"\n")

snapgraph_program(train_sgr
  SOURCES learned/sgr/train_sgr_main.cc
  PRIVATE snapgraph::algorithms absl::strings Eigen3::Eigen)
