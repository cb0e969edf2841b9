#include "algorithms/spectral/netlsd.h"

#include <Eigen/Eigenvalues>
#include <cmath>
#include <numbers>

#include "algorithms/spectral/exact_spectrum.h"
#include "tests/support/graphs.h"
#include "tests/support/simd.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

using Spectrum = std::vector<double>;

struct KnownGraph {
  std::string name;
  TestGraph graph;
  Spectrum spectrum;
};

KnownGraph KnownCycle(NodeId n) {
  KnownGraph known{"cycle", Cycle(n)};
  for (NodeId k = 0; k < n; ++k)
    known.spectrum.push_back(1 - std::cos(2 * std::numbers::pi * k / n));
  return known;
}

KnownGraph KnownComplete(NodeId n) {
  KnownGraph known{"complete", Complete(n), Spectrum(n, n / (n - 1.0))};
  known.spectrum[0] = 0;
  return known;
}

KnownGraph KnownStar(NodeId leaves) {
  KnownGraph known{"star", Star(leaves), Spectrum(leaves + 1, 1)};
  known.spectrum[0] = 0;
  known.spectrum[1] = 2;
  return known;
}

// Lanczos ends early on all of these.
std::vector<KnownGraph> FewEigenvalues() {
  std::vector graphs = {KnownComplete(3), KnownComplete(5), KnownComplete(300), KnownStar(7),
                        KnownStar(400)};
  const auto add = [&](const char* name, const TestGraph& graph, const Spectrum& spectrum) {
    graphs.push_back({name, graph, spectrum});
  };
  add("one node", {1}, {0});
  add("no edges", {3}, {0, 0, 0});
  add("self-loop", {1, {{0, 0}}}, {0});
  add("one edge", {2, {{0, 1}}}, {0, 2});
  add("repeated edge", {2, {{0, 1}, {1, 0}}}, {0, 2});
  add("edge and loop", {2, {{0, 1}, {0, 0}}}, {0, 1.5});
  add("path", {3, {{0, 1}, {1, 2}}}, {0, 1, 2});
  add("two triangles", {6, {{0, 1}, {1, 2}, {2, 0}, {3, 4}, {4, 5}, {5, 3}}},
      {0, 0, 1.5, 1.5, 1.5, 1.5});
  return graphs;
}

Spectrum DenseSpectrum(const TestGraph& graph) {
  Eigen::MatrixXd adjacency = Eigen::MatrixXd::Zero(graph.nodes, graph.nodes);
  const auto rows = graph.Rows();
  for (NodeId node = 0; node < graph.nodes; ++node) {
    for (const auto& [neighbor, weight] : rows[node]) adjacency(node, neighbor) = weight;
  }
  const Eigen::ArrayXd degrees = adjacency.rowwise().sum();
  const Eigen::VectorXd scaling = (degrees > 0).select(degrees.rsqrt(), 0);
  adjacency.diagonal() -= degrees.matrix();
  const Eigen::MatrixXd laplacian = scaling.asDiagonal() * -adjacency * scaling.asDiagonal();
  const Eigen::VectorXd values =
      Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(laplacian, Eigen::EigenvaluesOnly)
          .eigenvalues();
  return {values.begin(), values.end()};
}

double Trace(const Spectrum& spectrum, double t) {
  double sum = 0;
  for (const double eigenvalue : spectrum) sum += std::exp(-t * eigenvalue);
  return sum;
}

Signature Heat(const CsrGraph& graph, SpectralMethod method, SlaqOptions slaq = {},
               size_t threads = 1) {
  WorkerPool pool({.threads = threads});
  return Must(HeatSignature(graph, {method, Normalization::kNone, slaq}, pool, Cancellation()));
}

// Each value is within `errors` of its own stated errors, plus a relative `tolerance`.
void ExpectTrace(const Signature& signature, const Spectrum& spectrum, double errors,
                 double tolerance) {
  ASSERT_EQ(signature.times.size(), 250);
  for (size_t i = 0; i < signature.times.size(); i += 3) {
    const double truth = Trace(spectrum, signature.times[i]);
    ASSERT_NEAR(signature.trace.values[i], truth,
                errors * signature.trace.errors[i] + tolerance * truth)
        << "t = " << signature.times[i];
  }
}

TEST(NetLsd, ExactMatchesKnownSpectra) {
  std::vector<KnownGraph> graphs = FewEigenvalues();
  graphs.push_back(KnownCycle(101));
  for (const auto& [name, graph, spectrum] : graphs) {
    SCOPED_TRACE(name);
    const Signature signature = Heat(graph.ToCsr(), SpectralMethod::kAuto);
    EXPECT_EQ(signature.method, SpectralMethod::kExact);
    ExpectTrace(signature, spectrum, 0, 1e-11);
  }
}

TEST(NetLsd, ExactMatchesDenseEigenvaluesOfTheWholeMatrix) {
  for (uint64_t seed = 0; seed < 6; ++seed) {
    const TestGraph graph =
        RandomGraph({.nodes = 150, .edges = 160, .weighted = seed % 2 == 1, .seed = seed});
    ExpectTrace(Heat(graph.ToCsr(), SpectralMethod::kExact), DenseSpectrum(graph), 0, 1e-11);
  }
}

TEST(NetLsd, SlaqIsRightWhereLanczosEndsEarly) {
  std::vector<KnownGraph> graphs = FewEigenvalues();
  graphs.push_back(KnownStar(100000));
  for (const auto& [name, graph, spectrum] : graphs) {
    const CsrGraph csr = graph.ToCsr();
    for (uint64_t seed = 0; seed < 3; ++seed) {
      SCOPED_TRACE(name + " of " + std::to_string(graph.nodes));
      const Signature signature = Heat(csr, SpectralMethod::kSlaq, {.seed = seed});
      ExpectTrace(signature, spectrum, 1, 0);
      ExpectTrace(signature, spectrum, 0, 1e-3);
    }
  }
}

TEST(NetLsd, SlaqIsAccurateOnEveryInstructionSet) {
  const KnownGraph cycle = KnownCycle(20000);
  const TestGraph random = RandomGraph({.nodes = 600, .edges = 1500, .weighted = true});
  const Spectrum spectrum = DenseSpectrum(random);
  ForEachInstructionSet([&] {
    const Signature signature = Heat(cycle.graph.ToCsr(), SpectralMethod::kAuto);
    EXPECT_EQ(signature.method, SpectralMethod::kSlaq);
    ExpectTrace(signature, cycle.spectrum, 4, 0);
    ExpectTrace(signature, cycle.spectrum, 0, 0.02);
    ExpectTrace(Heat(random.ToCsr(), SpectralMethod::kSlaq, {.probes = 20}), spectrum, 4, 0);
  });
}

TEST(NetLsd, StatedErrorsMatchTheSpreadOverSeeds) {
  const KnownGraph cycle = KnownCycle(2000);
  const CsrGraph graph = cycle.graph.ToCsr();
  double squares = 0;
  int count = 0;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    const Signature signature = Heat(graph, SpectralMethod::kSlaq, {.seed = seed});
    for (size_t i = 0; i < signature.times.size(); i += 31, ++count) {
      const double miss = signature.trace.values[i] - Trace(cycle.spectrum, signature.times[i]);
      squares += std::pow(miss / signature.trace.errors[i], 2);
    }
  }
  EXPECT_THAT(std::sqrt(squares / count), testing::AllOf(testing::Gt(0.5), testing::Lt(1.4)));
}

TEST(NetLsd, TooFewStepsWidenTheErrorsToCoverTheTruth) {
  const KnownGraph cycle = KnownCycle(2000);
  ExpectTrace(Heat(cycle.graph.ToCsr(), SpectralMethod::kSlaq, {.steps = 3}), cycle.spectrum, 3, 0);
}

TEST(NetLsd, SlaqIgnoresThreadsAndOnlyRoundsWithIds) {
  const TestGraph graph = RandomGraph({.nodes = 20000, .edges = 50000});
  const Estimates one = Heat(graph.ToCsr(), SpectralMethod::kSlaq, {}, 0).trace;
  EXPECT_EQ(Heat(graph.ToCsr(), SpectralMethod::kSlaq, {}, 3).trace.values, one.values);
  const Estimates shuffled = Heat(graph.ToCsr(ShuffledIds(20000)), SpectralMethod::kSlaq).trace;
  for (size_t i = 0; i < one.values.size(); ++i) {
    EXPECT_NEAR(shuffled.values[i] / one.values[i], 1, 1e-5);
  }
}

TEST(NetLsd, NormalizesAndMeasuresDistance) {
  WorkerPool pool({});
  const auto describe = [&](const TestGraph& graph, Normalization normalization) {
    return Must(
        HeatSignature(graph.ToCsr(), {.normalization = normalization}, pool, Cancellation()));
  };
  const Signature edge = describe({2, {{0, 1}}}, Normalization::kEmpty);
  EXPECT_DOUBLE_EQ(edge.times.front(), 0.01);
  EXPECT_DOUBLE_EQ(edge.times.back(), 100);
  EXPECT_DOUBLE_EQ(edge.trace.values[0], (1 + std::exp(-0.02)) / 2);
  EXPECT_DOUBLE_EQ(describe({2, {{0, 1}}}, Normalization::kComplete).trace.values[0],
                   (1 + std::exp(-0.02)) / (1 + std::exp(-0.01)));

  double squares = 0;
  for (const double t : edge.times) squares += std::pow((1 - std::exp(-2 * t)) / 2, 2);
  EXPECT_NEAR(SignatureDistance(edge, describe({5}, Normalization::kEmpty)).value,
              std::sqrt(squares), 1e-12);
}

TEST(NetLsd, RefusesWhatItCannotDescribe) {
  WorkerPool pool({});
  EXPECT_THAT(HeatSignature(CsrGraph(), {}, pool, Cancellation()).status(),
              Fails(absl::StatusCode::kFailedPrecondition, "without nodes"));
  EXPECT_THAT(HeatSignature(Cycle(kMaxExactComponent + 1).ToCsr(), {SpectralMethod::kExact}, pool,
                            Cancellation())
                  .status(),
              Fails(absl::StatusCode::kResourceExhausted, "at most 12000"));
}

}  // namespace
}  // namespace snapgraph
