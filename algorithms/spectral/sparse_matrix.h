#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SPARSE_MATRIX_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SPARSE_MATRIX_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/spectral/graph_matrix.h"
#include "base/status.h"
#include "base/work_context.h"
#include "base/zeroed_memory.h"
#include "graph/components.h"

namespace snapgraph {

// Some components of a graph's matrix M, as B = (M - shift I) / unit in single precision. The unit
// brings typical eigenvalues near 1, and the shift spares the normalized Laplacian its diagonal.
// Rows follow Components::order.
struct SparseMatrix {
  struct Entry {
    NodeId column;
    float value;
  };

  // Zero entries follow the last, so that a product may look this far ahead.
  static constexpr size_t kPadding = 48;

  size_t rows() const { return nodes.size(); }
  size_t stripes() const { return stripe_starts.size() - 1; }
  double Eigenvalue(double of_b) const { return shift + unit * of_b; }

  Matrix matrix = Matrix::kAdjacency;
  double shift = 0;
  double unit = 1;
  double lowest = 0;  // Bounds on B's eigenvalues.
  double highest = 0;

  // A row has an entry for each neighbour in the graph's order, and then one for a diagonal that is
  // not 0. A self-loop's own entry is 0.
  std::vector<uint64_t> offsets;
  ZeroedArray<Entry> entries;

  // For each row.
  std::vector<NodeId> nodes;
  std::vector<uint64_t> key_hashes;
  std::vector<double> diagonal;
  std::vector<double> scales;  // As NodeScale(), for B.

  // Runs of rows that take about equal work. They depend on the graph alone, so sums taken a stripe
  // at a time round alike on any number of threads.
  std::vector<size_t> stripe_starts;

  // Within each component's rows, a Laplacian's unit null vector. Zeroes for an adjacency matrix.
  std::vector<float> null_vectors;
  std::vector<size_t> component_starts = {0};
};

// At least one component must be chosen.
absl::StatusOr<SparseMatrix> MakeSparse(const CsrGraph& graph, Matrix matrix,
                                        const Components& components,
                                        std::span<const size_t> chosen, const WorkContext& context);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SPARSE_MATRIX_H_
