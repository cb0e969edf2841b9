#include "algorithms/learned/sgr/sgr.h"

#include <cmath>

#include "algorithms/learned/dmon/dmon.h"
#include "algorithms/learned/sgr/sgr_graphs.h"
#include "algorithms/learned/sgr/sgr_training.h"
#include "algorithms/spectral/exact/resampled_spectrum.h"
#include "algorithms/spectral/signature.h"
#include "tests/algorithms/learned/checks.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

Signature Describe(const CsrGraph& graph, const SignatureOptions& options) {
  return Must(ComputeSignature(graph, Must(options.Resolve()), Workers().context));
}

TEST(Sgr, ABlockModelHasItsMeanDegreeAndItsShareOfInnerEdges) {
  Random random(1);
  const CsrGraph graph =
      Generate({.nodes = 2000, .mean_degree = 9, .communities = 4, .snr = 1}, random);
  EXPECT_NEAR(static_cast<double>(graph.all_neighbors().size()) / 2000, 9, 0.3);
  std::vector<uint32_t> planted(2000);
  for (uint32_t node = 0; node < planted.size(); ++node) planted[node] = node % 4;
  // A third of the edges are kept inside, and a quarter of the rest fall there.
  EXPECT_NEAR(MeasureClusters(graph, planted).conductance, 0.5, 0.02);
}

TEST(Sgr, RingsCountTheStepsBetweenANodesNeighboursWithoutIt) {
  using testing::DoubleEq;
  using testing::ElementsAre;
  EXPECT_THAT(MeasureRings(Complete(5).ToCsr()), ElementsAre(DoubleEq(0.25), 0, 0, 0, 0));
  EXPECT_THAT(MeasureRings(Cycle(4).ToCsr()), ElementsAre(0, DoubleEq(0.5), 0, 0, 0));
  EXPECT_THAT(MeasureRings(Cycle(7).ToCsr()), ElementsAre(0, 0, 0, 0, DoubleEq(0.5)));
  EXPECT_THAT(MeasureRings(Cycle(8).ToCsr()), testing::Each(0));
  EXPECT_THAT(MeasureRings(Star(4).ToCsr()), testing::Each(0));
}

TEST(Sgr, EachTasksGradientsAgreeWithFiniteDifferences) {
  for (const Descriptor variant : kSgrVariants) {
    Random random(2);
    const Dense inputs = RandomDense(6, 9, random);
    Dense labels = RandomDense(6, 6, random);
    labels.col(0) << 0, 1, 1, 0, 1, 0;
    SgrNetwork network(9, 7, random);
    const auto loss = [&] { return network.Backpropagate(inputs, labels, variant); };
    for (Parameter* parameter :
         {&network.weights, &network.bias, &network.head, &network.head_bias}) {
      loss();
      ExpectGradient(parameter->value, Dense(parameter->gradient), loss, 5e-3);
    }
  }
}

TEST(Sgr, TrainingLearnsOnHeldOutGraphsAndRepeats) {
  const SgrExamples examples = Must(GenerateSgrExamples(600, 1, Workers().context));
  for (const Descriptor variant : kSgrVariants) {
    const SgrLayer layer = TrainSgr(examples, variant, 20, 1);
    EXPECT_LT(layer.last_loss, layer.first_loss);
    EXPECT_EQ(layer.weights, TrainSgr(examples, variant, 20, 1).weights);
  }
}

TEST(Sgr, TheSplineIsSciPysCubicSpline) {
  const std::vector<std::pair<std::vector<double>, std::vector<double>>> cases = {
      {{2}, {-2.000000, -1.200000, 0.007843, 1.921569}},
      {{1.5, 1.5}, {-3.000000, -1.020000, 0.946298, 1.541522}},
      {{2, 1.5, 0.5}, {1.000000, 0.048000, 0.507205, 2.002003}},
      {{2, 1.5, 1.25, 0.6, 0.5, 0.1}, {1.345536, -0.069314, 0.522889, 1.871240}},
  };
  for (const auto& [known, expected] : cases) {
    Spectrum spectrum;
    spectrum.zeroes = 1;
    spectrum.known = known;
    const std::vector<Estimate> points = ResampleSpectrum(spectrum);
    EXPECT_THAT(
        (std::array{points[0].value, points[51].value, points[128].value, points[250].value}),
        testing::Pointwise(testing::DoubleNear(1e-6), expected));
  }
}

TEST(Sgr, ASampledSpectrumAndItsSgrAreWithinTwoErrorsOfTheExactOnes) {
  for (const TestGraph& test :
       {RandomGraph({.nodes = 700, .edges = 2000}), Cycle(500), Star(400)}) {
    const CsrGraph graph = test.ToCsr();
    for (const Descriptor descriptor : {Descriptor::kSpectrum, Descriptor::kSgrGlobal}) {
      const Signature exact =
          Describe(graph, {.descriptor = descriptor, .method = SpectralMethod::kExact});
      const Signature sampled =
          Describe(graph, {.descriptor = descriptor, .method = SpectralMethod::kSlaq});
      size_t within = 0;
      for (size_t i = 0; i < exact.values.size(); ++i)
        within +=
            std::abs(sampled.values[i] - exact.values[i]) <= 2 * sampled.errors[i] + 1e-4 ? 1 : 0;
      EXPECT_GE(20 * within, 19 * exact.values.size()) << test.nodes;
    }
  }
}

// Users keep signatures, so the weights are a format.
TEST(Sgr, TheShippedWeightsGiveTheSameValuesAsEver) {
  const std::array sums = {430.7385181, 343.9626919, 447.9968919};
  for (size_t i = 0; i < kSgrVariants.size(); ++i) {
    const std::vector<double> values = Describe(Cycle(9).ToCsr(), {kSgrVariants[i]}).values;
    ASSERT_EQ(values.size(), 256);
    EXPECT_NEAR(Eigen::Map<const Eigen::VectorXd>(values.data(), 256).sum(), sums[i], 1e-6);
  }
}

}  // namespace
}  // namespace snapgraph
