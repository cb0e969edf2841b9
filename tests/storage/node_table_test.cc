#include "storage/node_table.h"

#include <gtest/gtest.h>

namespace snapgraph {
namespace {

TEST(NodeTable, AForkChangesAloneAndSharesWhatItLeaves) {
  NodeTable old;
  for (NodeId id = 0; id < 1000; ++id) {
    old.SetRow(old.Append(100 + id, 0), id);
    old.row(id).Store(8);
    old.key_block(id).Store(16);
  }
  NodeTable next = old.Fork();
  next.SetRow(300, 7);
  EXPECT_EQ(next.Append(5, 2), 1000);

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

}  // namespace
}  // namespace snapgraph
