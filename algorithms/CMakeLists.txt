snapgraph_library(algorithms
  SOURCES
    embedding/buckets.cc
    embedding/links.cc
    embedding/snap_embed.cc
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
target_include_directories(snapgraph_algorithms SYSTEM PRIVATE "${HNSWLIB_INCLUDE_DIR}")

# Highway includes each of these again by name, and hnswlib's header defines functions.
set_source_files_properties(
  embedding/buckets.cc pagerank/find_negative.cc points/approximate_neighbors.cc
  points/exact_neighbors.cc spectral/heat_sums.cc spectral/lanczos_kernels.cc
  spectral/tridiagonal.cc
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
