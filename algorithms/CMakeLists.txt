snapgraph_library(algorithms
  SOURCES
    embedding/clipped_log.cc
    embedding/links.cc
    embedding/snap_embed.cc
    pagerank/push_scratch.cc
    pagerank/push_options.cc
    pagerank/ranking.cc
    spectral/exact_spectrum.cc
    spectral/lanczos.cc
    spectral/lanczos_kernels.cc
    spectral/netlsd.cc
    spectral/normalized_adjacency.cc
    spectral/quadrature.cc
    spectral/slaq.cc
  PUBLIC snapgraph::graph absl::flat_hash_map
  PRIVATE Eigen3::Eigen hwy::hwy)
