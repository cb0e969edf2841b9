// The matrices whose spectra describe a graph, entry by entry.

#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_GRAPH_MATRIX_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_GRAPH_MATRIX_H_

#include "graph/csr_graph.h"

namespace snapgraph {

// Of an undirected graph with adjacency matrix A and row sums D.
enum class Matrix {
  kNormalizedLaplacian,  // D^(-1/2) (D - A) D^(-1/2), which is 0 at a node without neighbours.
  kLaplacian,            // D - A
  kAdjacency,
};

// Each component gives a Laplacian one eigenvalue 0.
constexpr bool IsLaplacian(Matrix matrix) { return matrix != Matrix::kAdjacency; }

// Off the diagonal, entry (i, j) is sign * weight * NodeScale(i) * NodeScale(j).
constexpr double OffDiagonalSign(Matrix matrix) { return IsLaplacian(matrix) ? -1 : 1; }
double NodeScale(Matrix matrix, const Row& row);

double DiagonalEntry(Matrix matrix, const Row& row, NodeId node);

// What one pass over the edges tells of a matrix.
struct MatrixTotals {
  double trace = 0;
  double square_trace = 0;
  double radius = 0;  // Bounds the eigenvalues' size; a Laplacian's is twice its top diagonal.
};

MatrixTotals SumUp(const CsrGraph& graph, Matrix matrix);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_GRAPH_MATRIX_H_
