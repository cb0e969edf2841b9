#include "algorithms/spectral/sparse_matrix.h"

#include <algorithm>
#include <cmath>

namespace snapgraph {
namespace {

// In rows plus entries: tens of microseconds.
constexpr size_t kStripeWork = 32768;

void ChooseScale(const CsrGraph& graph, SparseMatrix& sparse) {
  if (sparse.matrix == Matrix::kNormalizedLaplacian) {
    sparse.shift = sparse.highest = 1;
    sparse.lowest = -1;
    return;
  }
  double sum = 0;
  double largest = 0;
  for (const NodeId node : sparse.nodes) {
    const double size = IsLaplacian(sparse.matrix) ? DiagonalEntry(graph, sparse.matrix, node)
                                                   : graph.row(node).strength;
    sum += size;
    largest = std::max(largest, size);
  }
  sparse.unit = std::exp2(std::floor(std::log2(sum / static_cast<double>(sparse.rows()))));
  sparse.highest = (IsLaplacian(sparse.matrix) ? 2 : 1) * largest / sparse.unit;
  sparse.lowest = IsLaplacian(sparse.matrix) ? 0 : -sparse.highest;
}

// Fills in all that has one item a row.
void LayOutRows(const CsrGraph& graph, SparseMatrix& sparse) {
  const size_t rows = sparse.rows();
  sparse.offsets.resize(rows + 1);
  sparse.key_hashes.resize(rows);
  sparse.diagonal.resize(rows);
  sparse.scales.resize(rows);
  sparse.null_vectors.resize(rows);
  for (size_t i = 0, work = kStripeWork; i < rows; ++i) {
    if (work >= kStripeWork) {
      sparse.stripe_starts.push_back(i);
      work = 0;
    }
    const NodeId node = sparse.nodes[i];
    const NodeInfo info = graph.node(node);
    work += 1 + info.degree;
    sparse.key_hashes[i] = info.key_hash;
    sparse.diagonal[i] = (DiagonalEntry(graph, sparse.matrix, node) - sparse.shift) / sparse.unit;
    sparse.scales[i] = NodeScale(graph, sparse.matrix, node) / std::sqrt(sparse.unit);
    sparse.offsets[i + 1] = sparse.offsets[i] + info.degree + (sparse.diagonal[i] != 0 ? 1 : 0);
  }
  sparse.stripe_starts.push_back(rows);

  // In either Laplacian, the null vector follows the inverses of the scales.
  for (size_t c = 1; IsLaplacian(sparse.matrix) && c < sparse.component_starts.size(); ++c) {
    const size_t begin = sparse.component_starts[c - 1];
    const size_t end = sparse.component_starts[c];
    double squares = 0;
    for (size_t i = begin; i < end; ++i) squares += 1 / (sparse.scales[i] * sparse.scales[i]);
    const double norm = std::sqrt(squares);
    for (size_t i = begin; i < end; ++i)
      sparse.null_vectors[i] = static_cast<float>(1 / (sparse.scales[i] * norm));
  }
}

}  // namespace

absl::StatusOr<SparseMatrix> MakeSparse(const CsrGraph& graph, Matrix matrix,
                                        const Components& components,
                                        std::span<const size_t> chosen,
                                        const WorkContext& context) {
  SparseMatrix sparse{.matrix = matrix};
  std::vector<NodeId> row_of(graph.node_count());
  for (const size_t index : chosen) {
    for (const NodeId node : components[index]) {
      row_of[node] = static_cast<NodeId>(sparse.rows());
      sparse.nodes.push_back(node);
    }
    sparse.component_starts.push_back(sparse.rows());
  }
  ChooseScale(graph, sparse);
  LayOutRows(graph, sparse);
  sparse.entries =
      MakeZeroedArray<SparseMatrix::Entry>(sparse.offsets.back() + SparseMatrix::kPadding);
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(sparse.stripes(), [&](size_t stripe) {
    for (size_t i = sparse.stripe_starts[stripe]; i < sparse.stripe_starts[stripe + 1]; ++i) {
      const Row row = graph.row(sparse.nodes[i]);
      SparseMatrix::Entry* entry = &sparse.entries[sparse.offsets[i]];
      for (size_t k = 0; k < row.neighbors.size(); ++k) {
        const NodeId column = row_of[row.neighbors[k]];
        const double value =
            OffDiagonalSign(matrix) * row.weight(k) * (sparse.scales[i] * sparse.scales[column]);
        *entry++ = {column, column == i ? 0 : static_cast<float>(value)};
      }
      if (sparse.diagonal[i] != 0)
        *entry = {static_cast<NodeId>(i), static_cast<float>(sparse.diagonal[i])};
    }
    return context.cancellation.Check();
  }));
  return sparse;
}

}  // namespace snapgraph
