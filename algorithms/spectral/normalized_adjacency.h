#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_NORMALIZED_ADJACENCY_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_NORMALIZED_ADJACENCY_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/cancellation.h"
#include "base/status.h"
#include "base/worker_pool.h"
#include "base/zeroed_memory.h"
#include "graph/components.h"
#include "graph/csr_graph.h"

namespace snapgraph {

// M = D^(-1/2) A D^(-1/2) in single precision; the normalized Laplacian is I - M. Rows follow
// Components::order, so lone nodes are left out.
struct NormalizedAdjacency {
  struct Entry {
    NodeId column;
    float value;
  };

  // Zero entries follow the last, so that a product may look this far ahead.
  static constexpr size_t kPadding = 48;

  size_t rows() const { return key_hashes.size(); }
  size_t stripes() const { return stripe_starts.size() - 1; }

  std::vector<uint64_t> offsets;
  ZeroedArray<Entry> entries;
  std::vector<uint64_t> key_hashes;

  // Runs of rows that take about equal work. They depend on the graph alone, so sums taken a stripe
  // at a time round alike on any number of threads.
  std::vector<size_t> stripe_starts;

  // Within each component's rows, its unit eigenvector of eigenvalue 1: the Laplacian's null space.
  std::vector<float> null_vectors;
  std::vector<NodeId> component_starts;

  double trace = 0;         // tr M
  double square_trace = 0;  // tr M^2
};

absl::StatusOr<NormalizedAdjacency> Normalize(const CsrGraph& graph, const Components& components,
                                              WorkerPool& pool, const Cancellation& cancellation);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_NORMALIZED_ADJACENCY_H_
