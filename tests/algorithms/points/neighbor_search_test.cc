#include "algorithms/points/neighbor_search.h"

#include <cmath>
#include <random>

#include "tests/support/simd.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

std::vector<NodeId> SortAllPairs(Points points, size_t k) {
  std::vector<NodeId> neighbors;
  for (size_t i = 0; i < points.size(); ++i) {
    std::vector<std::pair<double, NodeId>> others;
    for (NodeId j = 0; j < points.size(); ++j) {
      double squares = 0;
      for (size_t d = 0; d < points.dim; ++d)
        squares += std::pow(double{points[i][d]} - points[j][d], 2);
      if (j != i) others.emplace_back(squares, j);
    }
    std::ranges::sort(others);
    for (size_t rank = 0; rank < k; ++rank) neighbors.push_back(others[rank].second);
  }
  return neighbors;
}

class NeighborSearchTest : public testing::Test {
 protected:
  // Whole numbers, so that distances are exact and often tie.
  std::vector<float> Draw(size_t count, unsigned range) {
    std::vector<float> values(count);
    for (float& value : values) value = static_cast<float>(random_() % range);
    return values;
  }

  std::mt19937 random_{1};
  WorkerPool pool_{{.threads = 2}};
  const Cancellation never_;
};

TEST_F(NeighborSearchTest, ExactMatchesSortingAllPairsOnEveryInstructionSet) {
  for (const auto& [size, dim] : {std::pair(6, 1), {33, 2}, {145, 3}, {300, 37}}) {
    std::vector<float> values = Draw(size * dim, 8);
    for (size_t i = 0; size > 100 && i < values.size() / 2 / dim * dim; ++i)
      values[i] += 1e6F;  // A far cluster.
    const Points points{values, static_cast<size_t>(dim)};
    const std::vector<NodeId> expected = SortAllPairs(points, 5);
    ForEachInstructionSet(
        [&] { EXPECT_EQ(Must(ExactNeighbors(points, 5, {pool_, never_})), expected); });
  }
}

TEST_F(NeighborSearchTest, ApproximateFindsNearlyAllAndRepeats) {
  const std::vector<float> values = Draw(2000 * 12, 1000);
  const Points points{values, 12};
  const std::vector<NodeId> exact = Must(ExactNeighbors(points, 5, {pool_, never_}));
  const std::vector<NodeId> found = Must(ApproximateNeighbors(points, 5, {pool_, never_}));
  size_t same = 0;
  for (size_t i = 0; i < exact.size(); ++i) same += exact[i] == found[i] ? 1 : 0;
  EXPECT_GT(same, 0.97 * 10000);
  EXPECT_EQ(Must(ApproximateNeighbors(points, 5, {pool_, never_})), found);

  const std::vector<float> equal(500, 1);
  const std::vector<NodeId> others = Must(ApproximateNeighbors({equal, 1}, 5, {pool_, never_}));
  for (size_t i = 0; i < others.size(); ++i) EXPECT_NE(others[i], i / 5);
}

}  // namespace
}  // namespace snapgraph
