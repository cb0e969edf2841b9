#include "storage/nodes/node_table.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace snapgraph {
namespace {

TEST(NodeTable, AForkChangesAloneAndSharesWhatItLeaves) {
  NodeTable old;
  for (NodeId id = 0; id < 1000; ++id) {
    old.Occupy(id, 100 + id, 0);
    old.SetRow(id, Direction::kOut, id);
    old.row(id).Store(8);
    old.key_block(id).Store(16);
  }
  NodeTable next = old.Fork();
  next.SetRow(300, Direction::kOut, 7);
  next.Occupy(1000, 5, 2);

  EXPECT_EQ(old.size(), 1000);
  EXPECT_EQ(old.info(300).degree, 300);
  EXPECT_EQ(old.row(300).Load(), 8);
  EXPECT_EQ(old.key_block(999).Load(), 16);

  EXPECT_EQ(next.info(300).degree, 7);
  EXPECT_EQ(next.kind(1000), 2);
  EXPECT_EQ(next.row(300).Load(), 0);        // The cached row is the old revision's.
  EXPECT_EQ(next.key_block(999).Load(), 0);  // So is the block that lacks the new key.
  EXPECT_EQ(next.row(301).Load(), 8);
  EXPECT_EQ(&next.info(0), &old.info(0));
}

TEST(NodeTable, GivesOutTheLowestVacantIdAndKeepsLargeInDegrees) {
  NodeTable nodes(/*directed=*/true);
  for (NodeId id = 0; id < 200'000; ++id) nodes.Occupy(id, id, 0);
  for (const NodeId id : {150'000, 70'000, 70'001}) nodes.Vacate(id);
  for (const NodeId id : {70'000, 70'001, 150'000}) {
    EXPECT_EQ(nodes.FirstVacant(), id);
    nodes.Occupy(id, id, 0);
  }
  EXPECT_EQ(nodes.FirstVacant(), std::nullopt);

  nodes.SetRow(4, Direction::kIn, 9);
  for (const uint32_t degree : {65'535U, 65'536U, 3'000'000'000U, 7U}) {
    nodes.SetRow(5, Direction::kIn, degree);
    EXPECT_EQ(nodes.degree(5, Direction::kIn), degree);
    EXPECT_EQ(nodes.degree(4, Direction::kIn), 9);
    EXPECT_EQ(nodes.degree(5, Direction::kOut), 0);
  }
}

TEST(NodeTable, FindsThePopularNodesOfAKindAmongFewOthers) {
  std::mt19937 random(1);
  NodeTable nodes;
  const NodeId size = 300'000;
  for (NodeId id = 0; id < size; ++id) nodes.Occupy(id, id, static_cast<KindId>(id % 7));
  // Degrees also fall, which leaves their ceilings behind.
  for (NodeId i = 0; i < 2 * size; ++i)
    nodes.SetRow(i % size, Direction::kOut, size / static_cast<NodeId>(1 + random() % size));
  for (const KindId kind : std::array<KindId, 3>{0, 1, 5}) {
    std::multiset<uint32_t, std::greater<>> all;
    for (NodeId id = 0; id < size; ++id) {
      if (kind == 0 || nodes.kind(id) == kind) all.insert(nodes.info(id).degree);
    }
    std::multiset<uint32_t, std::greater<>> visited;
    nodes.VisitPopular(kind, [&](NodeId id) {
      visited.insert(nodes.info(id).degree);
      return visited.size() < 20 ? 0 : *std::next(visited.begin(), 19);
    });
    EXPECT_TRUE(std::equal(all.begin(), std::next(all.begin(), 20), visited.begin()));
    EXPECT_LT(visited.size(), 1000);
  }
}

}  // namespace
}  // namespace snapgraph
