#include "algorithms/learned/dmon_network.h"

#include <algorithm>
#include <cmath>

namespace snapgraph {

DmonNetwork::DmonNetwork(const CsrGraph& graph, const Sparse& features, const DmonOptions& options,
                         Random& random)
    : prior(1, options.clusters, 0, random),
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
                      {inputs, width, glorot, random},
                      {1, width, 0, random},
                      {width, options.clusters, 1 / std::sqrt(options.dim), random}});
  }
}

absl::StatusOr<Dense> DmonNetwork::Assign(const Dense& mask, const WorkContext& context) {
  const Eigen::Index nodes = features_.rows();
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(panels.size(), [&](size_t index) {
    Panel& panel = panels[index];
    Dense sent = Dense::Zero(nodes, panel.bias.value.cols());
    AddProduct(sent, features_, panel.spread.value);
    panel.hidden.resize(nodes, sent.cols());
    for (auto row : panel.hidden.rowwise()) row = panel.bias.value.row(0);
    AddProduct(panel.hidden, features_, panel.skip.value);
    AddProduct(panel.hidden, normalized_, sent);
    ApplySelu(panel.hidden);
    AddProduct(panel.logits.setZero(nodes, options_.clusters), panel.hidden, panel.vote.value);
    return context.cancellation.Check();
  }));
  Dense logits = prior.value.replicate(nodes, 1);
  for (const Panel& panel : panels) logits += panel.logits;
  logits.array() *= mask.array();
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

absl::StatusOr<double> DmonNetwork::Backpropagate(const Dense& mask, const WorkContext& context,
                                                  absl::FunctionRef<void(Parameter&)> use) {
  SG_ASSIGN_OR_RETURN(const Dense assignments, Assign(mask, context));
  Dense by_logit;
  const double loss = Loss(assignments, by_logit);
  const Eigen::Index nodes = assignments.rows();
  for (Eigen::Index node = 0; node < nodes; ++node) {
    auto row = by_logit.row(node).array();
    row = (row - (row * assignments.row(node).array()).sum()) * assignments.row(node).array() *
          mask.row(node).array();
  }
  const Dense ones = Dense::Ones(1, nodes);
  AddProduct(prior.gradient.setZero(), ones, by_logit);
  use(prior);
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(panels.size(), [&](size_t index) {
    Panel& panel = panels[index];
    Dense by_input = Dense::Zero(nodes, panel.hidden.cols());
    AddProduct(by_input, by_logit, Dense(panel.vote.value.transpose()));
    BackThroughSelu(panel.hidden, by_input);
    AddProduct(panel.vote.gradient.setZero(), panel.hidden, by_logit, Left::kTransposed);
    use(panel.vote);
    AddProduct(panel.bias.gradient.setZero(), ones, by_input);
    use(panel.bias);
    AddProduct(panel.skip.gradient.setZero(), features_transposed_, by_input);
    use(panel.skip);
    Dense by_sent = Dense::Zero(nodes, by_input.cols());
    AddProduct(by_sent, normalized_, by_input);
    AddProduct(panel.spread.gradient.setZero(), features_transposed_, by_sent);
    use(panel.spread);
    return context.cancellation.Check();
  }));
  return loss;
}

}  // namespace snapgraph
