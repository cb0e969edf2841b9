#include "algorithms/pagerank/forward_push.h"

#include <Eigen/LU>
#include <cmath>
#include <map>

#include "algorithms/pagerank/ranking.h"
#include "algorithms/recommend/attribution.h"
#include "tests/support/graphs.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

Eigen::VectorXd Distribution(const TestGraph& graph, const std::vector<Seed>& seeds) {
  Eigen::VectorXd start = Eigen::VectorXd::Zero(graph.nodes);
  for (const Seed& seed : seeds) start[seed.node] += seed.weight;
  return start / start.sum();
}

// alpha * (I - (1 - alpha) * P')^-1, where a dead end's row of P is the seeds' distribution.
Eigen::MatrixXd DenseInverse(const TestGraph& graph, const std::vector<Seed>& seeds, double alpha) {
  const Eigen::VectorXd start = Distribution(graph, seeds);
  Eigen::MatrixXd walk = Eigen::MatrixXd::Zero(graph.nodes, graph.nodes);
  const auto rows = graph.Rows();
  for (NodeId node = 0; node < graph.nodes; ++node) {
    for (const auto& [neighbor, weight] : rows[node]) walk(neighbor, node) = weight;
    walk.col(node) = rows[node].empty() ? start : (walk.col(node) / walk.col(node).sum()).eval();
  }
  walk = Eigen::MatrixXd::Identity(graph.nodes, graph.nodes) - (1 - alpha) * walk;
  return alpha * walk.inverse();
}

Eigen::VectorXd DenseSolve(const TestGraph& graph, const std::vector<Seed>& seeds, double alpha) {
  return DenseInverse(graph, seeds, alpha) * Distribution(graph, seeds);
}

using Masses = std::map<uint64_t, std::pair<Mass, Mass>>;

Masses ByKey(const PushResult& push) {
  Masses masses;
  for (size_t i = 0; i < push.nodes.size(); ++i) {
    masses[push.key_hashes[i]] = {push.settled[i], push.residual[i]};
  }
  return masses;
}

class ForwardPushTest : public testing::Test {
 protected:
  template <class Graph>
  PushResult Push(const Graph& graph, const std::vector<Seed>& seeds, PushOptions options = {},
                  const PushControl& control = {}) {
    return Must(ForwardPush(graph, seeds, options, Cancellation(), scratch_, control));
  }

  PushScratch scratch_;
};

TEST_F(ForwardPushTest, ScoresFallShortOfADenseSolveByExactlyTheStatedError) {
  for (uint64_t round = 0; round < 24; ++round) {
    const TestGraph graph = RandomGraph(
        {.edges = 130, .weighted = (round & 1) != 0, .directed = (round & 2) != 0, .seed = round});
    const std::vector<Seed> seeds = {{0, 2}, {59, 0.5}, {0, 1}, {31, 0}};
    const PushOptions options{.alpha = round < 12 ? 0.15 : 0.02,
                              .epsilon = (round & 4) != 0 ? 1e-12 : 1e-3};
    const PushResult push = Push(graph.ToCsr(), seeds, options);
    Eigen::VectorXd shortfall = DenseSolve(graph, seeds, options.alpha);
    for (const auto& [node, score] :
         TopScores(push, options.alpha, graph.nodes, [](NodeId) { return true; })) {
      shortfall[node] -= score;
    }
    EXPECT_GT(shortfall.minCoeff(), -1e-13) << round;
    EXPECT_NEAR(shortfall.sum(), UnscoredMass(push, options.alpha), 1e-12) << round;
    EXPECT_LT(shortfall.sum(), options.epsilon * 320) << round;
  }
}

TEST_F(ForwardPushTest, ARefinedOrCappedPushKeepsThatIdentityAndIgnoresIds) {
  const auto never_enough = [](const PushResult&) { return false; };
  for (uint64_t cap = 1; cap < 3000; cap += 1 + cap / 3) {
    const TestGraph graph =
        RandomGraph({.edges = 130, .weighted = true, .directed = cap % 2 == 0, .seed = cap});
    const std::vector<Seed> seeds = {{0, 2}, {59, 1}};
    const PushOptions options{0.3, 0.1};
    const PushResult push = Push(graph.ToCsr(), seeds, options, {cap, never_enough});
    EXPECT_LE(push.edge_visits, cap);
    EXPECT_TRUE(push.cut_short || std::ranges::count(push.settled, 0) == 0);
    Eigen::VectorXd shortfall = DenseSolve(graph, seeds, options.alpha);
    for (const auto& [node, score] :
         TopScores(push, options.alpha, graph.nodes, [](NodeId) { return true; })) {
      shortfall[node] -= score;
    }
    EXPECT_GT(shortfall.minCoeff(), -1e-13) << cap;
    EXPECT_NEAR(shortfall.sum(), UnscoredMass(push, options.alpha), 1e-12) << cap;

    const Masses expected = ByKey(push);
    const std::vector<NodeId> ids = ShuffledIds(graph.nodes);
    scratch_.dense_node_limit = cap % 3 == 0 ? 0 : 100;
    EXPECT_EQ(
        ByKey(Push(graph.ToCsr(ids), {{ids[0], 2}, {ids[59], 1}}, options, {cap, never_enough})),
        expected);
  }
}

TEST_F(ForwardPushTest, RefiningQuartersEpsilonJustUntilThereIsEnough) {
  // The centre holds 0.7 of the mass, and its threshold is 1,000 times epsilon.
  const auto enough = [](const PushResult& push) { return push.nodes.size() > 2; };
  const PushResult push = Push(Star(1000).ToCsr(), {{1}}, {0.3, 0.04}, {.is_enough = enough});
  EXPECT_EQ(push.epsilon, 0.04 / 64);
  EXPECT_EQ(push.edge_visits, 1001);
  EXPECT_FALSE(push.cut_short);
}

TEST_F(ForwardPushTest, FirstStepsSumToTheScoreBothWaysAndConvergeToADenseSolve) {
  const std::vector<Seed> seeds = {{0, 0.75}, {1, 0.25}};
  const std::vector<NodeId> results = {2, 3, 5, 8, 13, 21, 34, 55};
  for (uint64_t round = 0; round < 12; ++round) {
    const TestGraph graph =
        RandomGraph({.edges = 160, .weighted = true, .directed = round % 2 == 1, .seed = round});
    const CsrGraph csr = graph.ToCsr();
    const PushOptions options{0.3, round < 4 ? 1e-12 : 1e-3};
    PushSchedule schedule;
    const PushResult push = Push(
        csr, seeds, options, {.max_visits = round < 8 ? 1'000'000U : 100U, .schedule = &schedule});
    Eigen::VectorXd rest = Eigen::VectorXd::Zero(graph.nodes);
    for (const auto& [node, score] :
         TopScores(push, options.alpha, graph.nodes, [](NodeId) { return true; }))
      rest[node] = score;
    ASSERT_GT(rest(results).sum(), 0.01);

    const Eigen::MatrixXd inverse = DenseInverse(graph, seeds, options.alpha);
    auto rows = graph.Rows();
    const PushHistory history{seeds, options.alpha, schedule};
    const auto source_of = [](NodeId seed, NodeId neighbor) {
      return (seed + neighbor) % kTracedTogether;
    };
    std::vector<TracedParts> forward =
        Must(TraceForward(csr, history, results, Cancellation(), source_of));
    Must(TraceBackward(csr, history, results, Cancellation(), [&](const FirstStep& step) {
      const double mass = 0.7 * seeds[step.seed].weight * rows[step.seed][step.neighbor] /
                          csr.row(step.seed).strength;
      for (size_t i = 0; i < results.size(); ++i) {
        rest[results[i]] -= step.scores[i];
        forward[i][source_of(step.seed, step.neighbor)] -= step.scores[i];
        EXPECT_NEAR(step.scores[i], mass * inverse(results[i], step.neighbor),
                    round < 4 ? 1e-9 : 0.1);
      }
    }));
    EXPECT_LT(rest(results).cwiseAbs().maxCoeff(), 1e-13) << round;
    EXPECT_THAT(forward, testing::Each(testing::Each(testing::DoubleNear(0, 1e-12)))) << round;
  }
}

TEST_F(ForwardPushTest, StopsAtTheThresholdWithinTheWorkBound) {
  const CsrGraph graph = RandomGraph({.nodes = 20000, .edges = 100000}).ToCsr();
  const PushOptions options{.epsilon = 1e-4};
  const PushResult push = Push(graph, {{5}}, options);
  for (size_t i = 0; i < push.nodes.size(); ++i) {
    EXPECT_LE(ToProbability(push.residual[i]), options.epsilon * graph.node(push.nodes[i]).degree);
  }
  EXPECT_GT(push.edge_visits, graph.node(5).degree);
  EXPECT_LE(push.edge_visits, graph.node(5).degree + 1 / (options.alpha * options.epsilon));
}

TEST_F(ForwardPushTest, MassesDoNotDependOnIdsSeedOrderOrScratch) {
  for (const bool directed : {false, true}) {
    const TestGraph graph =
        RandomGraph({.nodes = 5000, .edges = 20000, .weighted = true, .directed = directed});
    const PushOptions options{.epsilon = 1e-7};
    scratch_ = {};
    const Masses expected = ByKey(Push(graph.ToCsr(), {{1, 0.1}, {7, 0.7}, {9, 0.3}}, options));
    ASSERT_GT(expected.size(), 1000);
    const std::vector<NodeId> ids = ShuffledIds(graph.nodes);
    for (const size_t dense_limit : {5000, 0, 0}) {
      scratch_.dense_node_limit = dense_limit;
      EXPECT_EQ(
          ByKey(Push(graph.ToCsr(ids), {{ids[9], 0.3}, {ids[1], 0.1}, {ids[7], 0.7}}, options)),
          expected);
    }
  }
}

TEST_F(ForwardPushTest, EvictingRowsChangesNoMassAndBoundsTheMemory) {
  const CsrGraph graph = RandomGraph({.nodes = 4000, .edges = 200000, .weighted = true}).ToCsr();
  const Masses expected = ByKey(Push(graph, {{0}}, {.epsilon = 1e-8}));
  const size_t all_rows = scratch_.neighbors.capacity();
  scratch_ = {};
  scratch_.kept_neighbors = 0;
  EXPECT_EQ(ByKey(Push(graph, {{0}}, {.epsilon = 1e-8})), expected);
  EXPECT_LT(scratch_.neighbors.capacity(), all_rows / 3);
}

// The rounds along the path are far smaller than the star that the first one reaches.
TEST_F(ForwardPushTest, SmallRoundsAfterALargeOneLeaveNoNodeOverItsThreshold) {
  TestGraph graph = Star(5000);
  graph.directed = true;
  graph.edges.push_back({0, graph.nodes, 1e6});
  for (int i = 0; i < 10; ++i, ++graph.nodes) graph.edges.push_back({graph.nodes, graph.nodes + 1});
  ++graph.nodes;
  const CsrGraph csr = graph.ToCsr();
  const PushResult push = Push(csr, {{0}}, {.alpha = 0.05, .epsilon = 1e-5});
  EXPECT_GT(push.edge_visits, 3 * 5000);
  for (size_t i = 0; i < push.nodes.size(); ++i)
    EXPECT_LE(ToProbability(push.residual[i]), 1e-5 * std::max(csr.node(push.nodes[i]).degree, 1U));
}

TEST_F(ForwardPushTest, AShareThatRoundsToZeroReachesNobody) {
  const CsrGraph graph = TestGraph{4, {{0, 1, 1e-30F}, {0, 2}, {0, 3, 1e-30F}}}.ToCsr();
  const auto never_enough = [](const PushResult&) { return false; };
  const PushResult push = Push(graph, {{0}}, {}, {.is_enough = never_enough});
  EXPECT_THAT(push.nodes, testing::UnorderedElementsAre(0, 2));
  EXPECT_EQ(push.epsilon, 1e-5);
  EXPECT_THAT(Push(graph, {{0}}, {.alpha = 1}).nodes, testing::ElementsAre(0));
}

TEST_F(ForwardPushTest, EqualWeightsOfAnySizeActAsNone) {
  TestGraph graph = RandomGraph({});
  const Masses expected = ByKey(Push(graph.ToCsr(), {{0}}));
  for (const float weight : {1024.0F, 0x1p120F, 0x1p-140F}) {
    for (TestGraph::Edge& edge : graph.edges) edge.weight = weight;
    EXPECT_EQ(ByKey(Push(graph.ToCsr(), {{0}})), expected) << weight;
  }
}

TEST_F(ForwardPushTest, ASeedPushesHoweverManyNeighboursItHas) {
  EXPECT_EQ(Push(Star(5000).ToCsr(), {{0}}, {.epsilon = 1}).nodes.size(), 5001);
}

TEST_F(ForwardPushTest, AResidualExactlyOnItsThresholdStays) {
  EXPECT_EQ(Push(Star(85000).ToCsr(), {{0}}).edge_visits, 85000);
  EXPECT_EQ(Push(Star(7000).ToCsr(), {{0}}, {.alpha = 0.3, .epsilon = 1e-4}).edge_visits, 7000);
}

TEST_F(ForwardPushTest, AThresholdAboveAllMassIsNeverCrossed) {
  for (const double epsilon : {1.0, 0.5, 0.3, 0.1}) {
    EXPECT_EQ(Push(Star(1000).ToCsr(), {{1}}, {0.001, epsilon}).edge_visits, 1) << epsilon;
  }
}

TEST_F(ForwardPushTest, ADeadEndSeedKeepsAllMass) {
  EXPECT_EQ(ByKey(Push(TestGraph{2, {{0, 1}}, true}.ToCsr(), {{1}})),
            (Masses{{HashKey("1"), {kUnitMass, 0}}}));
}

// Cancels a push from within, part-way through a round.
struct CancellingGraph {
  size_t node_count() const { return graph.node_count(); }
  const NodeInfo& node(NodeId id) const { return graph.node(id); }
  absl::Status ReadRows(std::span<const NodeId> nodes, std::span<Row> rows) const {
    if (nodes.size() > 200) cancellation.Cancel();
    return graph.ReadRows(nodes, rows);
  }

  const CsrGraph& graph;
  Cancellation& cancellation;
};

TEST_F(ForwardPushTest, ACancelledPushLeavesTheScratchClean) {
  const CsrGraph graph = RandomGraph({.nodes = 5000, .edges = 30000}).ToCsr();
  const std::vector<Seed> seeds = {{0}};
  const PushOptions options{.epsilon = 1e-7};
  const Masses expected = ByKey(Push(graph, seeds, options));
  for (const size_t dense_limit : {5000, 0}) {
    scratch_.dense_node_limit = dense_limit;
    Cancellation cancellation;
    const CancellingGraph cancelling{graph, cancellation};
    EXPECT_THAT(ForwardPush(cancelling, seeds, options, cancellation, scratch_).status(),
                Fails(absl::StatusCode::kCancelled));
    EXPECT_EQ(ByKey(Push(graph, seeds, options)), expected);
  }
}

TEST_F(ForwardPushTest, TopScoresFiltersFirstAndKeepsTiesAtTheCut) {
  const TestGraph graph{6, {{0, 1, 5}, {0, 2, 3}, {0, 3, 3}, {0, 4, 2}, {0, 5, 1}}};
  const auto best =
      TopScores(Push(graph.ToCsr(), {{0}}), 0.15, 2, [](NodeId id) { return id > 0; });
  const auto is = [](NodeId id) { return testing::Field(&ScoredNode::node, id); };
  EXPECT_THAT(best, testing::UnorderedElementsAre(is(1), is(2), is(3)));
}

}  // namespace
}  // namespace snapgraph
