#include "graph/csr_graph.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "graph/components.h"
#include "tests/support/graphs.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

TEST(Strength, IsAccurateAndIgnoresOrderAndScale) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 100; ++round) {
    std::vector<float> weights(1 + random() % 300);
    long double expected = 0;
    for (float& weight : weights) {
      weight = std::ldexp(static_cast<float>(1 + random() % 9999), static_cast<int>(random() % 80));
      expected += weight;
    }
    const double strength = Strength(weights);
    EXPECT_NEAR(static_cast<double>(strength / expected), 1, 1e-12);
    std::ranges::shuffle(weights, random);
    for (float& weight : weights) weight /= 1024;
    EXPECT_EQ(Strength(weights) * 1024, strength);
  }
}

TEST(Union, KeepsTheLargerWeightOfEachEdge) {
  const TestGraph a{3, {{0, 1, 2}, {0, 2, 0.5}}, true};
  const TestGraph b{3, {{0, 0}, {0, 2}, {2, 1}}, true};
  const CsrGraph both = Union(a.ToCsr(), b.ToCsr());
  EXPECT_THAT(std::vector(both.row(0).weights, both.row(0).weights + 3),
              testing::ElementsAre(1, 2, 1));
  EXPECT_EQ(both.row(0).strength, 4);
  EXPECT_EQ(both.node(1).degree, 0);
  EXPECT_EQ(both.row(2).neighbors[0], 1);
}

TEST(Components, ListsTheConnectedAndCountsTheLone) {
  const TestGraph graph{7, {{0, 5}, {5, 2}, {3, 3}, {4, 6}}};
  const Components found = Must(FindComponents(graph.ToCsr(), Cancellation()));
  EXPECT_THAT(found.order, testing::ElementsAre(0, 5, 2, 4, 6));
  EXPECT_THAT(found.starts, testing::ElementsAre(0, 3, 5));
  EXPECT_EQ(found.position[4], 3);
  EXPECT_EQ(found.lone_nodes.size(), 2);
}

}  // namespace
}  // namespace snapgraph
