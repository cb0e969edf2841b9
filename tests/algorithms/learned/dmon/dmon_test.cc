#include "algorithms/learned/dmon/dmon.h"

#include <cmath>

#include "algorithms/learned/dmon/dmon_network.h"
#include "algorithms/learned/dmon/feature_matrix.h"
#include "algorithms/learned/sgr/sgr_graphs.h"
#include "tests/algorithms/learned/checks.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

// Equations 7.3 and 7.5 of the thesis, in double precision and with the modularity matrix formed.
double DenseLoss(const DmonNetwork& network, const Eigen::MatrixXd& adjacency,
                 const Eigen::MatrixXd& features, const DmonOptions& options) {
  const Eigen::Index nodes = adjacency.rows();
  const Eigen::VectorXd degrees = adjacency.rowwise().sum();
  const Eigen::VectorXd scaling = (degrees.array() > 0).select(degrees.array().rsqrt(), 0);
  const Eigen::MatrixXd smoothed =
      scaling.asDiagonal() * adjacency * scaling.asDiagonal() * features;
  Eigen::MatrixXd logits = network.output_bias.value.cast<double>().replicate(nodes, 1);
  for (const DmonNetwork::Panel& panel : network.panels) {
    const Eigen::MatrixXd weights = panel.input_weights.value.cast<double>();
    const Eigen::ArrayXXd x =
        smoothed * weights +
        features * weights * panel.skip_weights.value.row(0).cast<double>().asDiagonal() +
        panel.bias.value.cast<double>().replicate(nodes, 1);
    const Eigen::MatrixXd hidden = (x > 0).select(kSeluScale * x, kSeluDepth * (x.exp() - 1)) *
                                   panel.dropout_mask.leftCols(x.cols()).cast<double>() /
                                   (1 - options.dropout);
    logits += hidden * panel.output_weights.value.cast<double>();
  }
  Eigen::MatrixXd shares = logits.array().exp();
  for (auto row : shares.rowwise()) row /= row.sum();
  const Eigen::MatrixXd modularity =
      adjacency - options.resolution * degrees * degrees.transpose() / degrees.sum();
  return -(shares.transpose() * modularity * shares).trace() / degrees.sum() +
         options.collapse * (std::sqrt(options.clusters) / static_cast<double>(nodes) *
                                 shares.colwise().sum().norm() -
                             1);
}

TEST(Dmon, TheLossIsTheThesissAndItsGradientsAgreeWithFiniteDifferences) {
  const Workers workers;
  const TestGraph graph = RandomGraph({.nodes = 14, .edges = 25, .weighted = true});
  const Eigen::MatrixXd adjacency = AdjacencyOf(graph);
  const DmonOptions options{
      .dim = 35, .clusters = 3, .dropout = 0.25, .resolution = 0.7, .collapse = 1.3};
  Random random(1);
  const Dense features = RandomDense(14, 4, random);
  const Sparse sparse = features.sparseView();
  const CsrGraph csr = graph.ToCsr();
  DmonNetwork network(csr, sparse, options, random);
  const auto loss = [&] { return DenseLoss(network, adjacency, features.cast<double>(), options); };
  const double found = Must(network.Backpropagate(7, workers.context, [](Parameter&) {}));
  EXPECT_NEAR(found, loss(), 1e-6);
  EXPECT_NEAR(network.panels[0].dropout_mask.cast<double>().mean(), 0.75, 0.05);
  ExpectGradient(network.output_bias.value, network.output_bias.gradient, loss, 1e-3);
  for (DmonNetwork::Panel& panel : network.panels) {
    // Some differences straddle SELU's kink.
    for (Parameter* parameter :
         {&panel.input_weights, &panel.skip_weights, &panel.bias, &panel.output_weights})
      ExpectGradient(parameter->value, parameter->gradient, loss, 1e-2);
  }
}

TEST(Dmon, FeaturesLoseTheirUnitsOffsetsAndOutliers) {
  std::vector<Feature> features = {{2, 9, 1}, {4, 9, 1}};
  for (NodeId node = 0; const float year : {2000.F, 2002.F, 1998.F, 2001.F, 9999.F}) {
    features.push_back({node, 5, 7});
    features.push_back({node++, 3, year});
  }
  const Dense expected{{-1.F / 3, 0}, {1.F / 3, 0}, {-1, 1}, {0, 0}, {3, 1}, {0, 0}};
  EXPECT_EQ(Dense(FeatureMatrix(6, features)), expected);
}

TEST(Dmon, MeasuresTwoTrianglesWithABridge) {
  const TestGraph graph{7, {{0, 1}, {1, 2}, {2, 0}, {3, 4}, {4, 5}, {5, 3}, {2, 3, 2}}};
  const ClusterQuality quality =
      MeasureClusters(graph.ToCsr(), std::vector<uint32_t>{0, 0, 0, 4, 4, 4, 2});
  EXPECT_DOUBLE_EQ(quality.modularity, 0.25);
  EXPECT_DOUBLE_EQ(quality.conductance, 0.25);
  EXPECT_EQ(quality.clusters, 3);
}

TEST(Dmon, FindsPlantedCommunitiesWhateverTheFeaturesUnitsOrTheThreads) {
  Random random(5);
  const CsrGraph graph =
      Generate({.nodes = 120, .mean_degree = 12, .communities = 3, .snr = 9}, random);
  std::vector<Feature> features;
  std::vector<uint32_t> planted;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    planted.push_back(node % 3);
    for (uint32_t index = 0; index < 12; ++index)
      features.push_back(
          {node, index, static_cast<float>(random.Normal() + (index % 3 == node % 3 ? 1 : 0))});
  }
  const DmonOptions options{.dim = 64, .clusters = 3, .epochs = 200, .rate = 0.01};
  const Dmon dmon = Must(TrainDmon(graph, features, options, Workers(2).context));
  EXPECT_GT(dmon.quality.modularity, 0.95 * MeasureClusters(graph, planted).modularity);
  EXPECT_TRUE(AsDense(dmon.assignments).rowwise().sum().isOnes(1e-5F));

  for (Feature& feature : features) {
    feature.value = std::ldexp(feature.value, static_cast<int>(4 * feature.index));
    feature.index *= 300'000'000;
  }
  EXPECT_EQ(AsDense(Must(TrainDmon(graph, features, options, Workers(1).context)).hidden),
            AsDense(dmon.hidden));
}

}  // namespace
}  // namespace snapgraph
