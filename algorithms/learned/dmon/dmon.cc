#include "algorithms/learned/dmon/dmon.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "algorithms/learned/dmon/dmon_network.h"
#include "algorithms/learned/dmon/feature_matrix.h"

namespace snapgraph {

absl::Status DmonOptions::Validate() const {
  SG_RETURN_IF_ERROR(CheckRange("dim", dim, 1, kMaxModelDim));
  SG_RETURN_IF_ERROR(CheckRange("clusters", clusters, 2, kMaxModelDim));
  SG_RETURN_IF_ERROR(CheckRange("epochs", epochs, 1, 100'000));
  SG_RETURN_IF_ERROR(CheckRange("rate", rate, 1e-6, 1));
  SG_RETURN_IF_ERROR(CheckRange("dropout", dropout, 0, 0.9));
  SG_RETURN_IF_ERROR(CheckRange("resolution", resolution, 0, 100));
  return CheckRange("collapse", collapse, 0, 100);
}

uint32_t ClusterOf(std::span<const float> assignment) {
  return static_cast<uint32_t>(std::ranges::max_element(assignment) - assignment.begin());
}

absl::StatusOr<Dmon> TrainDmon(const CsrGraph& graph, std::vector<Feature> features,
                               const DmonOptions& options, const WorkContext& context) {
  if (graph.all_neighbors().empty())
    return absl::FailedPreconditionError("a graph without edges has no modularity; add some first");
  const size_t nodes = graph.node_count();
  const Sparse matrix = FeatureMatrix(nodes, std::move(features));
  if (matrix.cols() == 0)
    return absl::FailedPreconditionError(
        "all nodes have the same features; import some that differ");
  Random random(options.seed);
  DmonNetwork network(graph, matrix, options, random);
  for (int64_t epoch = 0; epoch < options.epochs; ++epoch) {
    SG_RETURN_IF_ERROR(
        context.Reach(static_cast<double>(epoch) / static_cast<double>(options.epochs)));
    SG_ASSIGN_OR_RETURN(const double loss,
                        network.Backpropagate(random.Bits(), context, [&](Parameter& parameter) {
                          parameter.Descend(options.rate);
                        }));
    if (!std::isfinite(loss)) return Diverged();
  }

  SG_ASSIGN_OR_RETURN(const Dense assignments, network.Assign(std::nullopt, context));
  Dmon result{NodeVectors(nodes, options.dim), NodeVectors(nodes, options.clusters)};
  AsDense(result.assignments) = assignments;
  for (Eigen::Index first = 0; const DmonNetwork::Panel& panel : network.panels) {
    AsDense(result.hidden).middleCols(first, panel.hidden.cols()) = panel.hidden;
    first += panel.hidden.cols();
  }
  if (!assignments.allFinite() || !AsDense(result.hidden).allFinite()) return Diverged();
  std::vector<uint32_t> cluster_of(nodes);
  for (size_t node = 0; node < nodes; ++node)
    cluster_of[node] = ClusterOf(result.assignments[node]);
  result.quality = MeasureClusters(graph, cluster_of);
  return result;
}

uint64_t DmonMemory(uint64_t nodes, uint64_t arcs, uint64_t values, uint64_t indices,
                    const DmonOptions& options, size_t threads) {
  const uint64_t dim = NodeVectors::StrideFor(options.dim);
  const uint64_t panels = (dim + DmonNetwork::kPanel - 1) / DmonNetwork::kPanel;
  const uint64_t floats = 3 * dim + (panels + 4) * NodeVectors::StrideFor(options.clusters) +
                          3 * DmonNetwork::kPanel * std::min<uint64_t>(threads, panels);
  return nodes * (4 * floats + DmonNetwork::kPanel * panels + 40) + 24 * arcs + 48 * values +
         16 * dim * (indices + options.clusters);
}

}  // namespace snapgraph
