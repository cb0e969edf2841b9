#include "algorithms/spectral/exact_spectrum.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

namespace snapgraph {
namespace {

Eigen::MatrixXd DenseLaplacian(const CsrGraph& graph, const Components& components, size_t index) {
  const std::span<const NodeId> nodes = components[index];
  Eigen::MatrixXd laplacian = Eigen::MatrixXd::Identity(std::ssize(nodes), std::ssize(nodes));
  for (Eigen::Index column = 0; column < laplacian.cols(); ++column) {
    const Row row = graph.row(nodes[column]);
    for (size_t i = 0; i < row.neighbors.size(); ++i) {
      const NodeId neighbor = row.neighbors[i];
      laplacian(components.position[neighbor] - components.starts[index], column) -=
          row.weight(i) / std::sqrt(row.strength * graph.row(neighbor).strength);
    }
  }
  return laplacian;
}

// Ascending. Eigen's solver cannot be stopped, so its cubic part, the Householder reduction to a
// tridiagonal matrix, is driven from here a column at a time.
absl::StatusOr<Eigen::VectorXd> Eigenvalues(Eigen::MatrixXd matrix,
                                            const Cancellation& cancellation) {
  const Eigen::Index n = matrix.rows();
  Eigen::VectorXd subdiagonal(n - 1);
  Eigen::VectorXd workspace(n);
  for (Eigen::Index column = 0; column + 1 < n; ++column) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    const Eigen::Index rest = n - column - 1;
    auto reflector = matrix.col(column).tail(rest);
    double tau = 0;
    reflector.makeHouseholderInPlace(tau, subdiagonal[column]);
    reflector[0] = 1;
    auto corner = matrix.bottomRightCorner(rest, rest);
    auto update = workspace.head(rest);
    update.noalias() = corner.selfadjointView<Eigen::Lower>() * (tau * reflector);
    update -= (0.5 * tau * update.dot(reflector)) * reflector;
    corner.selfadjointView<Eigen::Lower>().rankUpdate(reflector, update, -1);
  }
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  solver.computeFromTridiagonal(matrix.diagonal(), subdiagonal, Eigen::EigenvaluesOnly);
  if (solver.info() != Eigen::Success) {
    return absl::InternalError("the eigenvalues did not converge; use the slaq method");
  }
  return solver.eigenvalues();
}

}  // namespace

absl::StatusOr<std::vector<double>> NonzeroSpectrum(const CsrGraph& graph,
                                                    const Components& components,
                                                    const Cancellation& cancellation) {
  for (size_t i = 0; i < components.size(); ++i) {
    if (components[i].size() > kMaxExactComponent) {
      return Error(absl::StatusCode::kResourceExhausted,
                   "the exact method takes components of at most %d nodes, and this graph has one "
                   "of %d; use the slaq method",
                   kMaxExactComponent, components[i].size());
    }
  }
  std::vector<double> spectrum;
  for (size_t i = 0; i < components.size(); ++i) {
    SG_ASSIGN_OR_RETURN(const Eigen::VectorXd values,
                        Eigenvalues(DenseLaplacian(graph, components, i), cancellation));
    for (const double value : values.tail(values.size() - 1)) {
      spectrum.push_back(std::clamp(value, 0.0, 2.0));
    }
  }
  return spectrum;
}

}  // namespace snapgraph
