// The matrices of the trained methods, and their products. Eigen's own products would be built for
// the oldest CPU; these pick the instruction set at run time. No thread count changes a bit.

#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_MATRICES_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_MATRICES_H_

#include <Eigen/Core>
#include <Eigen/SparseCore>
#include <cstdint>

#include "algorithms/learned/node_vectors.h"
#include "base/status.h"
#include "base/work_context.h"
#include "graph/csr_graph.h"

namespace snapgraph {

using Dense = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using DenseIn = Eigen::Ref<const Dense>;
using DenseOut = Eigen::Ref<Dense>;
using Sparse = Eigen::SparseMatrix<float, Eigen::RowMajor, int64_t>;

inline auto AsDense(NodeVectors& vectors) {
  return Eigen::Map<Dense, 0, Eigen::OuterStride<>>(
      vectors[0].data(), vectors.nodes(), vectors.dim(), Eigen::OuterStride<>(vectors.stride()));
}

inline auto AsDense(const NodeVectors& vectors) {
  return Eigen::Map<const Dense, 0, Eigen::OuterStride<>>(
      vectors[0].data(), vectors.nodes(), vectors.dim(), Eigen::OuterStride<>(vectors.stride()));
}

// An entry(node, neighbour, weight) for each edge.
template <class Entry>
Sparse EdgeMatrix(const CsrGraph& graph, Entry entry) {
  Sparse matrix(graph.node_count(), graph.node_count());
  matrix.reserve(graph.all_neighbors().size());
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    matrix.startVec(node);
    const Row row = graph.row(node);
    for (size_t k = 0; k < row.neighbors.size(); ++k)
      matrix.insertBack(node, row.neighbors[k]) =
          static_cast<float>(entry(node, row.neighbors[k], row.weight(k)));
  }
  matrix.finalize();
  return matrix;
}

enum class Left { kPlain, kTransposed };

// sum += a * b, or a' * b.
void AddProduct(DenseOut sum, const DenseIn& a, const DenseIn& b, Left left = Left::kPlain);

// The same on the context's threads.
absl::Status AddProduct(DenseOut sum, const DenseIn& a, const DenseIn& b, Left left,
                        const WorkContext& context);

// sum += a * b, for as many rows of `a` from `first` on as `sum` has. `a` is compressed.
void AddProduct(DenseOut sum, const Sparse& a, const DenseIn& b, Eigen::Index first = 0);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_MATRICES_H_
