#include "algorithms/spectral/exact_spectrum.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "algorithms/spectral/tridiagonal.h"

namespace snapgraph {
namespace {

absl::Status AppendEigenvalues(const CsrGraph& graph, Matrix matrix, const Components& components,
                               size_t index, const WorkContext& context,
                               std::vector<double>& spectrum) {
  const std::span<const NodeId> nodes = components[index];
  SymmetricMatrix dense(nodes.size());
  std::vector<double> scales(nodes.size());
  double unit = 0;
  for (size_t i = 0; i < nodes.size(); ++i) {
    scales[i] = NodeScale(graph, matrix, nodes[i]);
    dense.diagonal[i] = DiagonalEntry(graph, matrix, nodes[i]);
    unit = std::max(unit, IsLaplacian(matrix) ? dense.diagonal[i] : graph.row(nodes[i]).strength);
  }
  for (size_t i = 0; i < nodes.size(); ++i) {
    dense.diagonal[i] /= unit;
    const Row row = graph.row(nodes[i]);
    for (size_t k = 0; k < row.neighbors.size(); ++k) {
      const size_t j = components.position[row.neighbors[k]] - components.starts[index];
      if (j < i)
        dense.row(i)[j] = OffDiagonalSign(matrix) * row.weight(k) * scales[i] * scales[j] / unit;
    }
  }
  SG_ASSIGN_OR_RETURN(const Tridiagonal reduced, Tridiagonalize(std::move(dense), context));

  // Eigen judges convergence against the diagonal, which in a bipartite graph's adjacency is 0.
  const double shift = IsLaplacian(matrix) ? 0 : 2;
  using Values = Eigen::Map<const Eigen::VectorXd>;
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  solver.computeFromTridiagonal(Values(reduced.diagonal.data(), std::ssize(nodes)).array() + shift,
                                Values(reduced.off_diagonal.data(), std::ssize(nodes) - 1),
                                Eigen::EigenvaluesOnly);
  if (solver.info() != Eigen::Success)
    return absl::InternalError("the eigenvalues did not converge; use the slaq method");
  for (const double value :
       solver.eigenvalues().tail(std::ssize(nodes) - (IsLaplacian(matrix) ? 1 : 0))) {
    spectrum.push_back(unit * (std::max(value, 0.0) - shift));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<double>> ExactSpectrum(const CsrGraph& graph, Matrix matrix,
                                                  const Components& components,
                                                  std::span<const size_t> chosen,
                                                  const WorkContext& context) {
  const auto cost = [&](size_t index) { return std::pow(components[index].size(), 3); };
  double total = 0;
  for (const size_t index : chosen) {
    total += cost(index);
    if (components[index].size() <= kMaxExactComponent) continue;
    return Error(absl::StatusCode::kResourceExhausted,
                 "the exact method takes components of at most %d nodes, and this graph has one of "
                 "%d; use the slaq method",
                 kMaxExactComponent, components[index].size());
  }
  std::vector<double> spectrum;
  double done = 0;
  for (const size_t index : chosen) {
    const WorkContext stage = context.Stage(done / total, (done + cost(index)) / total);
    SG_RETURN_IF_ERROR(stage.Reach(0));
    SG_RETURN_IF_ERROR(AppendEigenvalues(graph, matrix, components, index, stage, spectrum));
    done += cost(index);
  }
  return spectrum;
}

}  // namespace snapgraph
