#include "algorithms/learned/dmon/dmon_network.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace snapgraph {

DmonNetwork::DmonNetwork(const CsrGraph& graph, const Sparse& features, const DmonOptions& options,
                         Random& random)
    : output_bias(1, options.clusters, 0, random),
      graph_(graph),
      options_(options),
      features_(features),
      features_transposed_(features.transpose()),
      degree_shares_(graph.node_count()) {
  for (NodeId node = 0; node < graph.node_count(); ++node)
    degree_shares_[node] = graph.row(node).strength;
  const double volume = degree_shares_.sum();
  normalized_ = EdgeMatrix(graph, [&](NodeId a, NodeId b, double weight) {
    return weight / std::sqrt(degree_shares_[a] * degree_shares_[b]);
  });
  adjacency_shares_ =
      EdgeMatrix(graph, [&](NodeId, NodeId, double weight) { return weight / volume; });
  degree_shares_ /= volume;

  const Eigen::Index inputs = features.cols();
  const double glorot = std::sqrt(2 / static_cast<double>(inputs + options.dim));
  for (Eigen::Index first = 0; first < options.dim; first += kPanel) {
    const Eigen::Index width = std::min(kPanel, options.dim - first);
    panels.push_back({{inputs, width, glorot, random},
                      {1, width, 1 / std::sqrt(options.dim), random},
                      {1, width, 0, random},
                      {width, options.clusters, 1 / std::sqrt(options.dim), random}});
  }
}

void DmonNetwork::DrawDropoutMask(size_t index, uint64_t seed) {
  const auto threshold = static_cast<uint16_t>(options_.dropout * 0x1p16);
  auto& dropout_mask = panels[index].dropout_mask;
  dropout_mask.resize(graph_.node_count(), kPanel);
  for (NodeId node = 0; node < graph_.node_count(); ++node) {
    Random random(seed + index, graph_.node(node).key_hash);
    std::array<uint64_t, kPanel / 4> bits{};
    for (uint64_t& word : bits) word = random.Bits();
    std::ranges::transform(std::bit_cast<std::array<uint16_t, kPanel>>(bits),
                           &dropout_mask(node, 0),
                           [&](uint16_t draw) { return draw >= threshold; });
  }
}

Dense DmonNetwork::WithDropout(const Panel& panel, const Dense& values) const {
  return values.array() * panel.dropout_mask.leftCols(values.cols()).cast<float>() *
         static_cast<float>(1 / (1 - options_.dropout));
}

absl::StatusOr<Dense> DmonNetwork::Assign(std::optional<uint64_t> seed,
                                          const WorkContext& context) {
  const Eigen::Index nodes = features_.rows();
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(panels.size(), [&](size_t index) {
    Panel& panel = panels[index];
    AddProduct(panel.projected.setZero(nodes, panel.bias.value.cols()), features_,
               panel.input_weights.value);
    panel.hidden = (panel.projected * panel.skip_weights.value.row(0).asDiagonal()).rowwise() +
                   panel.bias.value.row(0);
    AddProduct(panel.hidden, normalized_, panel.projected);
    ApplySelu(panel.hidden);
    if (seed) DrawDropoutMask(index, *seed);
    AddProduct(panel.logits.setZero(nodes, options_.clusters),
               seed ? WithDropout(panel, panel.hidden) : panel.hidden, panel.output_weights.value);
    return context.cancellation.Check();
  }));
  Dense logits = output_bias.value.replicate(nodes, 1);
  for (const Panel& panel : panels) logits += panel.logits;
  ApplySoftmax(logits);
  return logits;
}

// The null model has rank one, so the modularity matrix is never formed.
double DmonNetwork::Loss(const Dense& assignments, Dense& gradient) const {
  AddProduct(gradient.setZero(assignments.rows(), assignments.cols()), adjacency_shares_,
             assignments);
  double inside = 0;
  Eigen::RowVectorXd volumes = Eigen::RowVectorXd::Zero(assignments.cols());
  Eigen::RowVectorXd sizes = volumes;
  for (Eigen::Index node = 0; node < assignments.rows(); ++node) {
    inside += gradient.row(node).dot(assignments.row(node));
    volumes += degree_shares_[node] * assignments.row(node).cast<double>();
    sizes += assignments.row(node).cast<double>();
  }
  const double collapse_weight =
      options_.collapse * std::sqrt(options_.clusters) / static_cast<double>(assignments.rows());
  const Eigen::RowVectorXf volume_gradient = (2 * options_.resolution * volumes).cast<float>();
  const Eigen::RowVectorXf size_gradient = (collapse_weight * sizes.normalized()).cast<float>();
  for (Eigen::Index node = 0; node < assignments.rows(); ++node)
    gradient.row(node) = static_cast<float>(degree_shares_[node]) * volume_gradient +
                         size_gradient - 2 * gradient.row(node);
  return options_.resolution * volumes.squaredNorm() - inside + collapse_weight * sizes.norm() -
         options_.collapse;
}

absl::StatusOr<double> DmonNetwork::Backpropagate(uint64_t seed, const WorkContext& context,
                                                  absl::FunctionRef<void(Parameter&)> use) {
  SG_ASSIGN_OR_RETURN(const Dense assignments, Assign(seed, context));
  Dense logit_gradient;
  const double loss = Loss(assignments, logit_gradient);
  const Eigen::Index nodes = assignments.rows();
  for (Eigen::Index node = 0; node < nodes; ++node) {
    auto row = logit_gradient.row(node).array();
    row = (row - (row * assignments.row(node).array()).sum()) * assignments.row(node).array();
  }
  const Dense ones = Dense::Ones(1, nodes);
  AddProduct(output_bias.gradient.setZero(), ones, logit_gradient);
  use(output_bias);
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(panels.size(), [&](size_t index) {
    Panel& panel = panels[index];
    Dense input_gradient = Dense::Zero(nodes, panel.hidden.cols());
    AddProduct(input_gradient, logit_gradient, Dense(panel.output_weights.value.transpose()));
    input_gradient = WithDropout(panel, input_gradient);
    BackThroughSelu(panel.hidden, input_gradient);
    AddProduct(panel.output_weights.gradient.setZero(), WithDropout(panel, panel.hidden),
               logit_gradient, Left::kTransposed);
    use(panel.output_weights);
    AddProduct(panel.bias.gradient.setZero(), ones, input_gradient);
    use(panel.bias);
    Dense projected_gradient = input_gradient * panel.skip_weights.value.row(0).asDiagonal();
    AddProduct(panel.skip_weights.gradient.setZero(), ones,
               panel.projected.cwiseProduct(input_gradient));
    use(panel.skip_weights);
    AddProduct(projected_gradient, normalized_, input_gradient);
    AddProduct(panel.input_weights.gradient.setZero(), features_transposed_, projected_gradient);
    use(panel.input_weights);
    return context.cancellation.Check();
  }));
  return loss;
}

}  // namespace snapgraph
