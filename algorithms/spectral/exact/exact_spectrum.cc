#include "algorithms/spectral/exact/exact_spectrum.h"

#include <algorithm>
#include <cmath>

#include "algorithms/spectral/exact/tridiagonal_eigenvalues.h"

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
    scales[i] = NodeScale(matrix, graph.row(nodes[i]));
    dense.diagonal[i] = DiagonalEntry(matrix, graph.row(nodes[i]), nodes[i]);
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
  SG_ASSIGN_OR_RETURN(Tridiagonal reduced, Tridiagonalize(std::move(dense), context));
  SG_ASSIGN_OR_RETURN(const std::vector<double> values, TridiagonalEigenvalues(std::move(reduced)));
  for (const double value : std::span(values).subspan(IsLaplacian(matrix) ? 1 : 0))
    spectrum.push_back(unit * (IsLaplacian(matrix) ? std::max(value, 0.0) : value));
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
