#include "algorithms/spectral/graph_matrix.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace snapgraph {

double NodeScale(Matrix matrix, const Row& row) {
  return matrix == Matrix::kNormalizedLaplacian && row.strength > 0 ? 1 / std::sqrt(row.strength)
                                                                    : 1;
}

double DiagonalEntry(Matrix matrix, const Row& row, NodeId node) {
  const size_t place = std::ranges::lower_bound(row.neighbors, node) - row.neighbors.begin();
  const bool has_loop = place < row.neighbors.size() && row.neighbors[place] == node;
  if (matrix == Matrix::kAdjacency) return has_loop ? row.weight(place) : 0;
  double others = row.strength;
  if (has_loop) {  // Summed anew, since a heavy loop would cancel the rest.
    others = 0;
    for (size_t i = 0; i < row.neighbors.size(); ++i) others += i == place ? 0 : row.weight(i);
  }
  return matrix == Matrix::kLaplacian || others == 0 ? others : others / row.strength;
}

MatrixTotals SumUp(const CsrGraph& graph, Matrix matrix) {
  std::vector<double> scales(graph.node_count());
  for (NodeId node = 0; node < scales.size(); ++node)
    scales[node] = NodeScale(matrix, graph.row(node));
  MatrixTotals totals;
  for (NodeId node = 0; node < scales.size(); ++node) {
    const Row row = graph.row(node);
    const double diagonal = DiagonalEntry(matrix, graph.row(node), node);
    double squares = diagonal * diagonal;
    for (size_t i = 0; i < row.neighbors.size(); ++i) {
      const double entry = row.weight(i) * scales[node] * scales[row.neighbors[i]];
      squares += row.neighbors[i] == node ? 0 : entry * entry;
    }
    totals.trace += diagonal;
    totals.square_trace += squares;
    totals.radius = std::max(totals.radius, IsLaplacian(matrix) ? 2 * diagonal : row.strength);
  }
  return totals;
}

}  // namespace snapgraph
