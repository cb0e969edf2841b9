#include "base/block_pool.h"

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <string>
#include <vector>

#include "base/memory_budget.h"

namespace snapgraph {
namespace {

constexpr size_t kBlockBytes = 6000;  // Like a node table's page, it straddles the system's pages.

std::vector<char*> TakeFilled(BlockPool& pool, size_t count) {
  std::vector<char*> blocks(count);
  for (char*& block : blocks) {
    block = static_cast<char*>(pool.Take(kBlockBytes));
    std::memset(block, 'x', kBlockBytes);
  }
  return blocks;
}

bool IsResident(char* address) {
  unsigned char state = 0;
  char* const page = address - reinterpret_cast<uintptr_t>(address) % sysconf(_SC_PAGESIZE);
  return mincore(page, 1, &state) == 0 && (state & 1) != 0;
}

TEST(BlockPool, ReleasesTheFreeBlocksAroundThoseThatAreTaken) {
  BlockPool pool;
  const std::vector<char*> blocks = TakeFilled(pool, 10'000);
  for (size_t i = 0; i < blocks.size(); ++i) {
    if (i % 100 != 0) pool.GiveBack(blocks[i]);
  }
  EXPECT_EQ(BlockPool::taken_bytes(), 100 * kBlockBytes);
  EXPECT_EQ(BlockPool::total_bytes(), 10'000 * kBlockBytes);
  BlockPool::ReleaseIdleBlocks();
  EXPECT_EQ(BlockPool::total_bytes(), 10'000 * kBlockBytes);  // They have not been idle yet.
  BlockPool::ReleaseIdleBlocks();
  EXPECT_LT(BlockPool::total_bytes(), 100 * (kBlockBytes + 3 * sysconf(_SC_PAGESIZE)));
  EXPECT_FALSE(IsResident(blocks[5050]));

  for (char* block : TakeFilled(pool, 12'000)) std::memset(block, 'y', kBlockBytes);
  for (size_t i = 0; i < blocks.size(); i += 100)
    EXPECT_EQ(std::string(blocks[i], kBlockBytes), std::string(kBlockBytes, 'x'));
}

TEST(BlockPool, FreeBlocksNeverMakeABudgetRefuse) {
  MemoryBudget budget({.bytes = 1000 * kBlockBytes,
                       .resident = &BlockPool::total_bytes(),
                       .reclaim = BlockPool::ReleaseFreeBlocks});
  BlockPool pool;
  const std::vector<char*> blocks = TakeFilled(pool, 1000);
  MemoryReservation work(&budget);
  EXPECT_FALSE(work.GrowTo(1).ok());
  for (char* block : blocks) pool.GiveBack(block);
  EXPECT_TRUE(work.GrowTo(budget.size()).ok());
}

}  // namespace
}  // namespace snapgraph
