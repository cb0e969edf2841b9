#include "storage/cache/ring_cache.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <random>
#include <thread>

namespace snapgraph {
namespace {

RingCache::Position Fill(RingCache::Pin& pin, size_t size, int value) {
  const RingCache::Block block = pin.Allocate(size);
  std::memset(block.bytes, value, size);
  return block.position;
}

bool Holds(const std::byte* bytes, size_t size, int value) {
  return std::all_of(bytes, bytes + size, [&](std::byte b) { return b == std::byte(value); });
}

TEST(RingCache, KeepsTheNewestBlocksWithinItsCapacity) {
  RingCache cache(10000);
  RingCache::Pin pin(cache);
  EXPECT_EQ(pin.Find(0), nullptr);
  std::vector<RingCache::Position> positions;
  for (int i = 0; i < 250; ++i) {
    positions.push_back(Fill(pin, 200, i));
    pin.Renew();
  }
  int kept = 0;
  for (int i = 249; i >= 0 && pin.Find(positions[i]) != nullptr; --i, ++kept) {
    EXPECT_TRUE(Holds(pin.Find(positions[i]), 200, i));
  }
  EXPECT_GE(kept, 40);
  EXPECT_LE(kept, 50);
}

TEST(RingCache, APinHoldsItsBlocksAndOthersGetPrivateOnes) {
  RingCache cache(10000);
  RingCache::Pin holder(cache);
  const RingCache::Position held = Fill(holder, 100, 1);
  RingCache::Pin writer(cache);
  for (int i = 0; i < 200; ++i) {
    Fill(writer, 100, 2);
    writer.Renew();
  }
  EXPECT_EQ(Fill(writer, 100, 2), 0);
  EXPECT_TRUE(Holds(holder.Find(held), 100, 1));

  holder.Renew();
  EXPECT_EQ(holder.Find(held), nullptr);
  EXPECT_NE(Fill(writer, 100, 2), 0);
  EXPECT_EQ(Fill(writer, 50000, 2), 0);
}

TEST(RingCache, RacingReadersNeverSeeAnOverwrittenBlock) {
  RingCache cache(1 << 14);
  std::array<std::atomic<RingCache::Position>, 200> slots{};
  std::atomic<int> hits = 0;
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int seed = 0; seed < 4; ++seed) {
    threads.emplace_back([&, seed] {
      std::mt19937_64 random(seed);
      for (int round = 0; round < 50000; ++round) {
        RingCache::Pin pin(cache);
        const int key = static_cast<int>(random() % slots.size());
        const size_t size = 1 + 2 * static_cast<size_t>(key);
        if (const std::byte* bytes = pin.Find(slots[key].load(std::memory_order_acquire))) {
          if (round % 100 == 0) std::this_thread::yield();
          ASSERT_TRUE(Holds(bytes, size, key));
          ++hits;
        } else {
          slots[key].store(Fill(pin, size, key), std::memory_order_release);
        }
      }
    });
  }
  threads.clear();
  EXPECT_GT(hits, 1000);
}

}  // namespace
}  // namespace snapgraph
