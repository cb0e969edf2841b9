#include "algorithms/spectral/slaq/quadrature.h"

#include <Eigen/Eigenvalues>
#include <cmath>

namespace snapgraph {
namespace {

// The nodes are the Jacobi matrix's eigenvalues; the weights, its eigenvectors' squared first
// entries.
Quadrature Solve(const std::vector<double>& diagonal, const Recurrence& recurrence) {
  using Values = Eigen::Map<const Eigen::VectorXd>;
  const Eigen::Index n = std::ssize(diagonal);
  if (n == 0) return {};
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  solver.computeFromTridiagonal(Values(diagonal.data(), n),
                                Values(recurrence.off_diagonal.data(), n - 1));
  Quadrature rule;
  for (Eigen::Index i = 0; i < n; ++i) {
    const double first = solver.eigenvectors()(0, i);
    const double last = solver.eigenvectors()(n - 1, i);
    rule.push_back({solver.eigenvalues()[i], recurrence.squared_norm * first * first,
                    std::abs(recurrence.off_diagonal.back() * last)});
  }
  return rule;
}

}  // namespace

Quadrature GaussRule(const Recurrence& recurrence) {
  return Solve(recurrence.diagonal, recurrence);
}

Quadrature RadauRule(const Recurrence& recurrence, double anchor) {
  // The new diagonal entry is the one that makes the last pivot of J - anchor * I vanish.
  double coupling = 0;
  for (size_t i = 0; i < recurrence.diagonal.size(); ++i) {
    const double pivot = recurrence.diagonal[i] - anchor - coupling;
    if (pivot == 0) return GaussRule(recurrence);  // It has a node at the anchor already.
    coupling = recurrence.off_diagonal[i] * recurrence.off_diagonal[i] / pivot;
  }
  if (coupling == 0) return GaussRule(recurrence);  // It is exact.
  std::vector<double> diagonal = recurrence.diagonal;
  diagonal.push_back(anchor + coupling);
  return Solve(diagonal, recurrence);
}

}  // namespace snapgraph
