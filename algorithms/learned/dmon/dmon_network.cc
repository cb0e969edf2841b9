#include "algorithms/learned/dmon/dmon_network.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace snapgraph {

DmonNetwork::DmonNetwork(const CsrGraph& graph, const Sparse& features, const DmonOptions& options,
                         Random& random)
    : prior(1, options.clusters, 0, random),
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
  shares_ = EdgeMatrix(graph, [&](NodeId, NodeId, double weight) { return weight / volume; });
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

void DmonNetwork::DrawKept(size_t index, uint64_t seed) {
  const auto threshold = static_cast<uint16_t>(options_.dropout * 0x1p16);
  auto& kept = panels[index].kept;
  kept.resize(graph_.node_count(), kPanel);
  for (NodeId node = 0; node < graph_.node_count(); ++node) {
    Random random(seed + index, graph_.node(node).key_hash);
    std::array<uint64_t, kPanel / 4> bits{};
    for (uint64_t& word : bits) word = random.Bits();
    std::ranges::transform(std::bit_cast<std::array<uint16_t, kPanel>>(bits), &kept(node, 0),
                           [&](uint16_t draw) { return draw >= threshold; });
  }
}

Dense DmonNetwork::Thinned(const Panel& panel, const Dense& values) const {
  return values.array() * panel.kept.leftCols(values.cols()).cast<float>() *
         static_cast<float>(1 / (1 - options_.dropout));
}

absl::StatusOr<Dense> DmonNetwork::Assign(std::optional<uint64_t> seed,
                                          const WorkContext& context) {
  const Eigen::Index nodes = features_.rows();
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(panels.size(), [&](size_t index) {
    Panel& panel = panels[index];
    AddProduct(panel.sent.setZero(nodes, panel.bias.value.cols()), features_, panel.spread.value);
    panel.hidden =
        (panel.sent * panel.skip.value.row(0).asDiagonal()).rowwise() + panel.bias.value.row(0);
    AddProduct(panel.hidden, normalized_, panel.sent);
    ApplySelu(panel.hidden);
    if (seed) DrawKept(index, *seed);
    AddProduct(panel.logits.setZero(nodes, options_.clusters),
               seed ? Thinned(panel, panel.hidden) : panel.hidden, panel.vote.value);
    return context.cancellation.Check();
  }));
  Dense logits = prior.value.replicate(nodes, 1);
  for (const Panel& panel : panels) logits += panel.logits;
  ApplySoftmax(logits);
  return logits;
}

// The null model has rank one, so the modularity matrix is never formed.
double DmonNetwork::Loss(const Dense& assignments, Dense& gradient) const {
  AddProduct(gradient.setZero(assignments.rows(), assignments.cols()), shares_, assignments);
  double inside = 0;
  Eigen::RowVectorXd volumes = Eigen::RowVectorXd::Zero(assignments.cols());
  Eigen::RowVectorXd sizes = volumes;
  for (Eigen::Index node = 0; node < assignments.rows(); ++node) {
    inside += gradient.row(node).dot(assignments.row(node));
    volumes += degree_shares_[node] * assignments.row(node).cast<double>();
    sizes += assignments.row(node).cast<double>();
  }
  const double crowding =
      options_.collapse * std::sqrt(options_.clusters) / static_cast<double>(assignments.rows());
  const Eigen::RowVectorXf by_volume = (2 * options_.resolution * volumes).cast<float>();
  const Eigen::RowVectorXf by_size = (crowding * sizes.normalized()).cast<float>();
  for (Eigen::Index node = 0; node < assignments.rows(); ++node)
    gradient.row(node) =
        static_cast<float>(degree_shares_[node]) * by_volume + by_size - 2 * gradient.row(node);
  return options_.resolution * volumes.squaredNorm() - inside + crowding * sizes.norm() -
         options_.collapse;
}

absl::StatusOr<double> DmonNetwork::Backpropagate(uint64_t seed, const WorkContext& context,
                                                  absl::FunctionRef<void(Parameter&)> use) {
  SG_ASSIGN_OR_RETURN(const Dense assignments, Assign(seed, context));
  Dense by_logit;
  const double loss = Loss(assignments, by_logit);
  const Eigen::Index nodes = assignments.rows();
  for (Eigen::Index node = 0; node < nodes; ++node) {
    auto row = by_logit.row(node).array();
    row = (row - (row * assignments.row(node).array()).sum()) * assignments.row(node).array();
  }
  const Dense ones = Dense::Ones(1, nodes);
  AddProduct(prior.gradient.setZero(), ones, by_logit);
  use(prior);
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(panels.size(), [&](size_t index) {
    Panel& panel = panels[index];
    Dense by_input = Dense::Zero(nodes, panel.hidden.cols());
    AddProduct(by_input, by_logit, Dense(panel.vote.value.transpose()));
    by_input = Thinned(panel, by_input);
    BackThroughSelu(panel.hidden, by_input);
    AddProduct(panel.vote.gradient.setZero(), Thinned(panel, panel.hidden), by_logit,
               Left::kTransposed);
    use(panel.vote);
    AddProduct(panel.bias.gradient.setZero(), ones, by_input);
    use(panel.bias);
    Dense by_sent = by_input * panel.skip.value.row(0).asDiagonal();
    AddProduct(panel.skip.gradient.setZero(), ones, panel.sent.cwiseProduct(by_input));
    use(panel.skip);
    AddProduct(by_sent, normalized_, by_input);
    AddProduct(panel.spread.gradient.setZero(), features_transposed_, by_sent);
    use(panel.spread);
    return context.cancellation.Check();
  }));
  return loss;
}

}  // namespace snapgraph
