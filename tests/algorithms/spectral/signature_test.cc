#include "algorithms/spectral/signature.h"

#include <Eigen/Eigenvalues>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "algorithms/spectral/distance.h"
#include "algorithms/spectral/exact/exact_spectrum.h"
#include "algorithms/spectral/exact/interpolated_spectrum.h"
#include "algorithms/spectral/exact/tridiagonal_eigenvalues.h"
#include "algorithms/spectral/heat_sums.h"
#include "algorithms/spectral/slaq/moments.h"
#include "tests/support/graphs.h"
#include "tests/support/simd.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

using enum Descriptor;
using enum SpectralMethod;
using Eigenvalues = std::vector<double>;

struct KnownGraph {
  std::string name;
  TestGraph graph;
  Eigenvalues spectrum;
};

KnownGraph KnownCycle(NodeId n) {
  KnownGraph known{"cycle", Cycle(n)};
  for (NodeId k = 0; k < n; ++k)
    known.spectrum.push_back(1 - std::cos(2 * std::numbers::pi * k / n));
  return known;
}

KnownGraph KnownComplete(NodeId n) {
  KnownGraph known{"complete", Complete(n), Eigenvalues(n, n / (n - 1.0))};
  known.spectrum[0] = 0;
  return known;
}

KnownGraph KnownStar(NodeId leaves) {
  KnownGraph known{"star", Star(leaves), Eigenvalues(leaves + 1, 1)};
  known.spectrum[0] = 0;
  known.spectrum[1] = 2;
  return known;
}

// Lanczos ends early on all of these.
std::vector<KnownGraph> FewEigenvalues() {
  std::vector graphs = {KnownComplete(3), KnownComplete(5), KnownComplete(300), KnownStar(7),
                        KnownStar(400)};
  const auto add = [&](const char* name, const TestGraph& graph, const Eigenvalues& spectrum) {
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

// Every descriptor with every matrix that it takes.
const std::vector<SignatureOptions> kEveryKind = {
    {.descriptor = kHeat, .matrix = Matrix::kNormalizedLaplacian},
    {.descriptor = kHeat, .matrix = Matrix::kLaplacian},
    {.descriptor = kWave, .matrix = Matrix::kNormalizedLaplacian},
    {.descriptor = kWave, .matrix = Matrix::kLaplacian},
    {.descriptor = kEntropy, .matrix = Matrix::kNormalizedLaplacian},
    {.descriptor = kEntropy, .matrix = Matrix::kLaplacian},
    {.descriptor = kEstrada, .matrix = Matrix::kAdjacency}};

Eigen::MatrixXd Dense(const TestGraph& graph, Matrix matrix) {
  Eigen::MatrixXd dense = Eigen::MatrixXd::Zero(graph.nodes, graph.nodes);
  const auto rows = graph.Rows();
  for (NodeId node = 0; node < graph.nodes; ++node) {
    for (const auto& [neighbor, weight] : rows[node]) dense(node, neighbor) = weight;
  }
  if (matrix == Matrix::kAdjacency) return dense;
  const Eigen::ArrayXd degrees = dense.rowwise().sum();
  dense.diagonal() -= degrees.matrix();
  if (matrix == Matrix::kLaplacian) return -dense;
  const Eigen::VectorXd scaling = (degrees > 0).select(degrees.rsqrt(), 0);
  return scaling.asDiagonal() * -dense * scaling.asDiagonal();
}

Eigenvalues DenseSpectrum(const TestGraph& graph, Matrix matrix = Matrix::kNormalizedLaplacian) {
  const Eigen::VectorXd values =
      Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(Dense(graph, matrix), Eigen::EigenvaluesOnly)
          .eigenvalues();
  return {values.begin(), values.end()};
}

double Truth(const Eigenvalues& spectrum, Descriptor descriptor, double t) {
  const Eigen::Map<const Eigen::ArrayXd> x(spectrum.data(), std::ssize(spectrum));
  if (descriptor == kHeat) return (-t * x).exp().sum();
  if (descriptor == kWave) return (t * x).cos().sum();
  if (descriptor == kEstrada) return x.maxCoeff() + std::log((x - x.maxCoeff()).exp().sum());
  return (x > 1e-12).select(-x / x.sum() * (x / x.sum()).log(), 0).sum();
}

absl::StatusOr<Signature> Compute(const CsrGraph& graph, const SignatureOptions& options,
                                  size_t threads = 1) {
  WorkerPool pool({.threads = threads});
  SG_ASSIGN_OR_RETURN(const SignatureOptions resolved, options.Resolve());
  return ComputeSignature(graph, resolved, {pool, Cancellation()});
}

Signature Raw(const CsrGraph& graph, SpectralMethod method, SignatureOptions options = {}) {
  options.method = method;
  options.normalization = Normalization::kNone;
  return Must(Compute(graph, options));
}

// Each value is within `errors` of its own stated errors, plus `tolerance` of its size.
void ExpectTruth(const Signature& signature, const Eigenvalues& spectrum, double errors,
                 double tolerance) {
  for (size_t i = 0; i < signature.values.size(); i += 7) {
    const double truth =
        Truth(spectrum, signature.descriptor, signature.times.empty() ? 0 : signature.times[i]);
    const double size =
        signature.descriptor == kWave ? static_cast<double>(spectrum.size()) : std::max(truth, 1.0);
    ASSERT_TRUE(std::isfinite(signature.errors[i]));
    ASSERT_NEAR(signature.values[i], truth, errors * signature.errors[i] + tolerance * size)
        << "value " << i << " of descriptor " << static_cast<int>(signature.descriptor);
  }
}

TEST(Signature, ExactMatchesKnownSpectra) {
  std::vector<KnownGraph> graphs = FewEigenvalues();
  graphs.push_back(KnownCycle(101));
  for (const auto& [name, graph, spectrum] : graphs) {
    SCOPED_TRACE(name);
    const Signature signature = Raw(graph.ToCsr(), kAuto);
    EXPECT_EQ(signature.method, kExact);
    ExpectTruth(signature, spectrum, 0, 1e-11);
  }
  EXPECT_NEAR(Raw(Complete(5).ToCsr(), kAuto, {kEntropy}).values.at(0), std::log(4), 1e-14);
}

TEST(Signature, ExactMatchesDenseEigenvaluesOfTheWholeMatrixOnEveryInstructionSet) {
  std::vector<TestGraph> graphs = {RandomGraph({.nodes = 150, .edges = 160}),
                                   RandomGraph({.nodes = 97, .edges = 400, .weighted = true}),
                                   Cycle(64)};
  for (const KnownGraph& known : FewEigenvalues()) graphs.push_back(known.graph);
  for (const TestGraph& graph : graphs) {
    const CsrGraph csr = graph.ToCsr();
    for (const SignatureOptions& kind : kEveryKind) {
      const Eigenvalues spectrum = DenseSpectrum(graph, *kind.matrix);
      ForEachInstructionSet([&] { ExpectTruth(Raw(csr, kExact, kind), spectrum, 0, 1e-9); });
    }
  }
}

TEST(TridiagonalEigenvalues, MatchEigenOnGradedClusteredAndBrokenMatrices) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 600; ++round) {
    const Eigen::Index n = 1 + round % 41;
    const auto draw = [&] {
      const double size = std::uniform_real_distribution(-1.0, 1.0)(random);
      const std::array choices = {size, std::round(size), 1e-15 * size,
                                  size * std::pow(10, -static_cast<int>(random() % 200))};
      return choices[round % 4];
    };
    Tridiagonal matrix;
    Eigen::MatrixXd dense = Eigen::MatrixXd::Zero(n, n);
    for (Eigen::Index i = 0; i < n; ++i) {
      dense(i, i) = matrix.diagonal.emplace_back(round % 5 == 0 ? 0 : round % 3 + draw());
      if (i > 0) dense(i, i - 1) = matrix.off_diagonal.emplace_back(draw());
    }
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> shifted(
        dense + 4 * Eigen::MatrixXd::Identity(n, n), Eigen::EigenvaluesOnly);
    const Eigenvalues values = Must(TridiagonalEigenvalues(matrix));
    for (Eigen::Index i = 0; i < n; ++i)
      ASSERT_NEAR(values.at(i), shifted.eigenvalues()[i] - 4, 1e-13) << round;
  }
}

TEST(HeatSums, MatchTheExponentialOverItsWholeRangeOnEveryInstructionSet) {
  std::vector<double> times = LogSpaced(-6, 6, 1001);
  times.push_back(0);
  ForEachInstructionSet([&] {
    for (const double x : {0.0, 0.3, 2.0, 1e40}) {
      const std::vector<double> sums = HeatSums({x, x, x}, times);
      for (size_t i = 0; i < times.size(); ++i) {
        const double truth = 3 * std::exp(-x * times[i]);
        ASSERT_NEAR(sums.at(i), truth, 1e-15 * (1 + x * times[i]) * truth + 1e-300) << times[i];
      }
    }
  });
}

// A graph as a store would give it, one of whose reads may fail.
struct CountedRows final : RowSource {
  explicit CountedRows(const CsrGraph& whole) : graph(whole) {}

  size_t node_count() const override { return graph.node_count(); }
  size_t DegreeBound(NodeId id) const override { return stretch * graph.node(id).degree; }
  absl::StatusOr<CsrGraph> Read(NodeId first, NodeId end) const override {
    if (reads++ == failing_read) return absl::DataLossError("torn");
    CsrGraph piece;
    for (NodeId id = first; id < end; ++id)
      piece.AddNode(graph.node(id).key_hash, graph.row(id).neighbors, graph.row(id).weight_span());
    return piece;
  }

  const CsrGraph& graph;
  size_t stretch = 500;  // So that a small graph has many pieces.
  size_t failing_read = std::numeric_limits<size_t>::max();
  mutable std::atomic<size_t> reads = 0;
};

TEST(Signature, StreamingGivesWhatMemoryDoesFromTheSameMoments) {
  WorkerPool one({});
  WorkerPool three({.threads = 3});
  for (const bool weighted : {false, true}) {
    // A giant component, small ones, lone nodes and self-loops; and pieces that hold only the
    // small.
    TestGraph graph = RandomGraph({.nodes = 2500, .edges = 3000, .weighted = weighted});
    for (; graph.nodes < 4000; graph.nodes += 2)
      graph.edges.push_back({graph.nodes, graph.nodes + 1});
    const CsrGraph csr = graph.ToCsr();
    for (SignatureOptions kind : kEveryKind) {
      kind.method = weighted ? kSlaq : kAuto;
      kind.slaq = {.probes = 16, .steps = 2};  // Too little work to pay for the higher moments.
      kind = Must(kind.Resolve());
      const Signature expected = Must(ComputeSignature(csr, kind, {one, Cancellation()}));
      const Signature streamed =
          Must(ComputeSignature(CountedRows(csr), kind, {one, Cancellation()}));
      ASSERT_GT(expected.sampled_nodes, 1100);
      EXPECT_EQ(streamed.sampled_nodes, expected.sampled_nodes);
      for (size_t i = 0; i < expected.values.size(); ++i)
        ASSERT_NEAR(streamed.values[i], expected.values[i], 1e-5 + 1e-3 * expected.errors[i]) << i;
      EXPECT_EQ(Must(ComputeSignature(CountedRows(csr), kind, {three, Cancellation()})), streamed);
      EXPECT_EQ(Must(ComputeSignature(CountedRows(csr), kind, {three, Cancellation()}, nullptr,
                                      /*spare_bytes=*/1 << 30)),
                streamed);
    }
  }
}

TEST(Signature, StreamingIsRightWithinItsErrorAndReportsAFailedRead) {
  WorkerPool pool({});
  std::vector<KnownGraph> graphs = FewEigenvalues();
  graphs.push_back({"random", RandomGraph({.nodes = 300, .edges = 900, .weighted = true})});
  for (const KnownGraph& known : graphs) {
    SCOPED_TRACE(known.name);
    const CsrGraph csr = known.graph.ToCsr();
    for (SignatureOptions kind : kEveryKind) {
      const Eigenvalues spectrum = DenseSpectrum(known.graph, *kind.matrix);
      kind.normalization = Normalization::kNone;
      for (const SpectralMethod method : {kAuto, kSlaq}) {
        kind.method = method;
        CountedRows rows(csr);
        rows.stretch = 1;
        ExpectTruth(Must(ComputeSignature(rows, Must(kind.Resolve()), {pool, Cancellation()})),
                    spectrum, 4, 1e-9);
      }
    }
  }
  const CsrGraph csr = Cycle(100).ToCsr();
  for (const size_t read : {0, 2, 40}) {
    CountedRows rows(csr);
    rows.failing_read = read;
    EXPECT_THAT(ComputeSignature(rows, Must(SignatureOptions{.method = kSlaq}.Resolve()),
                                 {pool, Cancellation()})
                    .status(),
                Fails(absl::StatusCode::kDataLoss, "torn"));
  }
}

TEST(Signature, MomentsMatchDensePowers) {
  WorkerPool pool({.threads = 2});
  const Cancellation never;
  for (const bool weighted : {false, true}) {
    const TestGraph graph = RandomGraph({.nodes = 40, .edges = 400, .weighted = weighted});
    const CsrGraph csr = graph.ToCsr();
    const Components components = Must(FindComponents(csr, never));
    ASSERT_EQ(components[0].size(), 40);
    for (const Matrix matrix :
         {Matrix::kNormalizedLaplacian, Matrix::kLaplacian, Matrix::kAdjacency}) {
      const SparseMatrix sparse =
          Must(MakeSparse(csr, matrix, components, std::array<size_t, 1>{0}, {pool, never}));
      const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(40, 40);
      const std::vector<double> moments = Must(Moments(csr, sparse, 40, {pool, never}));
      ASSERT_EQ(moments.size(), 5);
      for (Eigen::MatrixXd power = identity; const double moment : moments) {
        EXPECT_NEAR(moment, power.trace(), 1e-12 * power.norm() * 40);
        power *= (Dense(graph, matrix) - sparse.shift * identity) / sparse.unit;
      }
      EXPECT_EQ(Must(Moments(csr, sparse, 1, {pool, never})).size(), 3);
    }
  }
}

TEST(Signature, EveryApproximationIsRightWithinItsErrorWhereLanczosEndsEarly) {
  for (const auto& [name, graph, normalized] : FewEigenvalues()) {
    SCOPED_TRACE(name + " of " + std::to_string(graph.nodes));
    const CsrGraph csr = graph.ToCsr();
    for (SignatureOptions kind : kEveryKind) {
      const Eigenvalues spectrum = DenseSpectrum(graph, *kind.matrix);
      for (kind.slaq.seed = 0; kind.slaq.seed < 3; ++kind.slaq.seed) {
        ExpectTruth(Raw(csr, kSlaq, kind), spectrum, kind.descriptor == kEstrada ? 3 : 2, 1e-9);
      }
      ExpectTruth(Raw(csr, kLinear, kind), spectrum, 1, 1e-9);
      if (kind.descriptor != kEstrada) ExpectTruth(Raw(csr, kTaylor, kind), spectrum, 1, 1e-9);
      if (kind.descriptor != kEntropy) continue;
      for (const SpectralMethod method : {kFinger, kFingerDegree})
        ExpectTruth(Raw(csr, method, kind), spectrum, 1, 1e-9);
    }
    ExpectTruth(Raw(csr, kSlaq), normalized, 0, 1e-3);
  }
  const KnownGraph star = KnownStar(100000);
  ExpectTruth(Raw(star.graph.ToCsr(), kSlaq), star.spectrum, 2, 0);
}

TEST(Signature, SlaqIsAccurateOnEveryInstructionSet) {
  const KnownGraph cycle = KnownCycle(20000);
  const CsrGraph csr = cycle.graph.ToCsr();
  ForEachInstructionSet([&] {
    const Signature signature = Raw(csr, kAuto);
    EXPECT_EQ(signature.method, kSlaq);
    ExpectTruth(signature, cycle.spectrum, 4, 0);
    ExpectTruth(signature, cycle.spectrum, 0, 0.02);
  });
}

TEST(Signature, TwoStatedErrorsCoverTheTruthOfEveryKind) {
  const TestGraph graph = RandomGraph({.nodes = 500, .edges = 1200, .weighted = true});
  const CsrGraph csr = graph.ToCsr();
  for (SignatureOptions kind : kEveryKind) {
    const Eigenvalues spectrum = DenseSpectrum(graph, *kind.matrix);
    if (kind.has_times()) kind.times = {0.1, 0.5, 2, 6, 30};
    int covered = 0;
    int count = 0;
    for (kind.slaq.seed = 0; kind.slaq.seed < 60; ++kind.slaq.seed) {
      const Signature signature = Raw(csr, kSlaq, kind);
      for (size_t i = 0; i < signature.values.size(); ++i, ++count) {
        const double truth = Truth(spectrum, kind.descriptor, kind.has_times() ? kind.times[i] : 0);
        covered += std::abs(signature.values[i] - truth) <= 2 * signature.errors[i] ? 1 : 0;
      }
    }
    EXPECT_GE(covered, 0.88 * count)
        << static_cast<int>(kind.descriptor) << static_cast<int>(*kind.matrix);
  }
}

TEST(Signature, TooFewStepsWidenTheErrorsToCoverTheTruth) {
  const KnownGraph cycle = KnownCycle(2000);
  for (const int steps : {2, 3})
    ExpectTruth(Raw(cycle.graph.ToCsr(), kSlaq, {.slaq{.steps = steps}}), cycle.spectrum, 3, 0);
}

TEST(Signature, AToleranceIsMetOrSaidToBeMissed) {
  const KnownGraph cycle = KnownCycle(2000);
  const CsrGraph graph = cycle.graph.ToCsr();
  const Signature met = Raw(graph, kSlaq, {.slaq{.steps = 4, .tolerance = 0.005}});
  EXPECT_FALSE(met.missed_tolerance);
  EXPECT_GT(met.probes, 48);
  EXPECT_GT(met.steps, 4);
  for (size_t i = 0; i < met.values.size(); ++i) EXPECT_LE(met.errors[i], 0.005 * met.values[i]);
  ExpectTruth(met, cycle.spectrum, 0, 0.02);
  EXPECT_EQ(Raw(graph, kSlaq, {.slaq{.tolerance = 0.5}}).probes, 32);
  EXPECT_TRUE(
      Raw(Cycle(50).ToCsr(), kSlaq, {.times = {9}, .slaq{.tolerance = 1e-8}}).missed_tolerance);
}

TEST(Signature, AutoSolvesSmallComponentsAndSamplesTheRest) {
  KnownGraph both = KnownCycle(3000);
  const KnownGraph small = KnownComplete(40);
  for (const TestGraph::Edge& edge : small.graph.edges)
    both.graph.edges.push_back({edge.source + 3000, edge.target + 3000});
  both.graph.nodes += 40;
  both.spectrum.insert(both.spectrum.end(), small.spectrum.begin(), small.spectrum.end());
  const Signature signature = Raw(both.graph.ToCsr(), kAuto);
  EXPECT_EQ(signature.sampled_nodes, 3000);
  ExpectTruth(signature, both.spectrum, 4, 0);
}

TEST(Signature, LinearJoinsTheTrueEndsByAStraightLine) {
  // The true spectrum is the exact method's, which is checked above.
  TestGraph graph = RandomGraph({.nodes = 2600, .edges = 6000, .weighted = true});
  std::ranges::copy(Cycle(2590).edges, std::back_inserter(graph.edges));
  const CsrGraph csr = graph.ToCsr();
  WorkerPool pool({});
  const Cancellation never;
  const Components components = Must(FindComponents(csr, never));
  ASSERT_GT(components[0].size(), kDenseEnds);
  ASSERT_EQ(components.size(), 1);
  Eigenvalues spectrum = Must(ExactSpectrum(csr, Matrix::kNormalizedLaplacian, components,
                                            std::array<size_t, 1>{0}, {pool, never}));
  spectrum.resize(2600);
  std::ranges::sort(spectrum);
  Eigenvalues line = spectrum;
  for (size_t i = 40; i < 2560; ++i)
    line[i] = line[39] + (line[2560] - line[39]) * static_cast<double>(i - 39) / 2521;
  const Signature signature = Raw(csr, kLinear, {.ends = 40});
  ExpectTruth(signature, line, 0, 1e-6);
  ExpectTruth(signature, spectrum, 2, 0);
}

TEST(Signature, TaylorAndFingerFollowTheirFormulas) {
  const TestGraph graph = RandomGraph({.weighted = true});
  const CsrGraph csr = graph.ToCsr();
  const Eigen::MatrixXd normalized = Dense(graph, Matrix::kNormalizedLaplacian);
  EXPECT_NEAR(Raw(csr, kTaylor, {.times = {0.5}}).values[0],
              60 - normalized.trace() / 2 + normalized.squaredNorm() / 8, 1e-9);
  EXPECT_NEAR(Raw(csr, kTaylor, {.descriptor = kWave, .times = {0.5}}).values[0],
              60 - normalized.squaredNorm() / 8, 1e-9);

  const Eigen::MatrixXd plain = Dense(graph, Matrix::kLaplacian);
  const double q = 1 - plain.squaredNorm() / std::pow(plain.trace(), 2);
  EXPECT_NEAR(Raw(csr, kTaylor, {kEntropy}).values[0], q, 1e-12);
  EXPECT_NEAR(Raw(csr, kFinger, {kEntropy}).values[0],
              -q * std::log(DenseSpectrum(graph, Matrix::kLaplacian).back() / plain.trace()), 1e-9);
  EXPECT_NEAR(Raw(csr, kFingerDegree, {kEntropy}).values[0],
              -q * std::log(2 * plain.diagonal().maxCoeff() / plain.trace()), 1e-9);
}

TEST(Signature, ErrorsCoverWhatSinglePrecisionLosesAmongMixedWeights) {
  TestGraph pairs = Cycle(400);
  for (size_t i = 0; i < 400; i += 2) pairs.edges[i].weight = 20000;
  TestGraph one_heavy = RandomGraph({.nodes = 400, .edges = 1200});
  one_heavy.edges.push_back({300, 301, 1e6});
  TestGraph loops = Cycle(400);
  for (NodeId node = 0; node < 400; ++node) loops.edges.push_back({node, node, 1e5});
  for (const TestGraph& graph : {pairs, one_heavy, loops}) {
    for (SignatureOptions kind : kEveryKind) {
      if (kind.descriptor == kHeat) kind.times = LogSpaced(-2, 6, 100);
      for (const int steps : {20, 128}) {
        kind.slaq = {.probes = 16, .steps = steps};
        ExpectTruth(Raw(graph.ToCsr(), kSlaq, kind), DenseSpectrum(graph, *kind.matrix), 4, 1e-4);
      }
    }
  }
}

TEST(Signature, ExtremeWeightsGiveFiniteValues) {
  for (const float weight : {1e-40F, 1e9F, 3e38F}) {
    TestGraph graph = RandomGraph({});
    for (size_t i = 0; i < graph.edges.size(); i += weight < 1 ? 1 : 3)
      graph.edges[i].weight = weight;
    for (const SignatureOptions& kind : kEveryKind) {
      for (const SpectralMethod method : {kExact, kSlaq}) {
        const Signature signature = Raw(graph.ToCsr(), method, kind);
        EXPECT_TRUE(std::isfinite(std::reduce(signature.values.begin(), signature.values.end()) +
                                  std::reduce(signature.errors.begin(), signature.errors.end())))
            << weight << " " << static_cast<int>(kind.descriptor) << static_cast<int>(*kind.matrix);
      }
    }
  }
}

TEST(Signature, SlaqIgnoresThreadsAndOnlyRoundsWithIds) {
  const TestGraph graph = RandomGraph({.nodes = 20000, .edges = 50000});
  const Signature one = Must(Compute(graph.ToCsr(), {.method = kSlaq}, 0));
  EXPECT_EQ(Must(Compute(graph.ToCsr(), {.method = kSlaq}, 3)), one);
  const Signature shuffled = Must(Compute(graph.ToCsr(ShuffledIds(20000)), {.method = kSlaq}));
  for (size_t i = 0; i < one.values.size(); ++i)
    EXPECT_NEAR(shuffled.values[i] / one.values[i], 1, 1e-5);
}

TEST(Signature, NormalizesAndMeasuresDistance) {
  const CsrGraph one_edge = Complete(2).ToCsr();
  const Signature edge = Must(Compute(one_edge, {}));
  EXPECT_DOUBLE_EQ(edge.times.front(), 0.01);
  EXPECT_DOUBLE_EQ(edge.times.back(), 100);
  EXPECT_DOUBLE_EQ(edge.values[0], (1 + std::exp(-0.02)) / 2);
  EXPECT_DOUBLE_EQ(Must(Compute(one_edge, {.normalization = Normalization::kComplete})).values[0],
                   (1 + std::exp(-0.02)) / (1 + std::exp(-0.01)));
  for (const Descriptor descriptor : {kHeat, kWave}) {
    const SignatureOptions options{descriptor, kAuto, Normalization::kComplete, Matrix::kLaplacian};
    EXPECT_THAT(Must(Compute(Complete(6).ToCsr(), options)).values,
                testing::Each(testing::DoubleNear(1, 1e-9)));
  }

  double squares = 0;
  double largest = 0;
  for (const double t : edge.times) {
    squares += std::pow((1 - std::exp(-2 * t)) / 2, 2);
    largest = std::max(largest, std::exp(-2 * (t + 1 / t)) * (1 - std::exp(-2 * t)) / 2);
  }
  const Signature empty = Must(Compute(TestGraph{5}.ToCsr(), {}));
  EXPECT_NEAR(Must(SignatureDistance(edge, empty, Metric::kEuclidean)).value, std::sqrt(squares),
              1e-12);
  EXPECT_NEAR(Must(SignatureDistance(edge, empty, Metric::kGromovWasserstein)).value, largest,
              1e-12);
  EXPECT_THAT(
      SignatureDistance(edge, Must(Compute(one_edge, {.times = {1}})), Metric::kEuclidean).status(),
      IsInvalid("same options"));
}

TEST(Signature, RefusesWhatItCannotDescribe) {
  using Code = absl::StatusCode;
  EXPECT_THAT(Compute(CsrGraph(), {}).status(), Fails(Code::kFailedPrecondition, "without nodes"));
  EXPECT_THAT(Compute(Cycle(kMaxExactComponent + 1).ToCsr(), {.method = kExact}).status(),
              Fails(Code::kResourceExhausted, "at most 12000"));
  EXPECT_THAT(Compute(Cycle(3).ToCsr(), {.descriptor = kWave,
                                         .normalization = Normalization::kComplete,
                                         .times = {2 * std::numbers::pi / 3}})
                  .status(),
              Fails(Code::kFailedPrecondition, "vanishes"));
}

}  // namespace
}  // namespace snapgraph
