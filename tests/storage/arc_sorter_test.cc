#include "storage/arc_sorter.h"

#include <algorithm>
#include <random>
#include <tuple>

#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

TEST(ArcSorter, SortsAlikeInMemoryAndOnDiskAndLeavesNoFile) {
  const TemporaryDirectory directory;
  std::mt19937_64 random(1);
  for (const size_t count : {0, 1, 64, 65, 40000}) {
    for (const size_t memory : {1 << 10, 1 << 18, 1 << 24}) {
      ArcSorter sorter(memory, directory.path() / "spill");
      std::vector<std::tuple<NodeId, NodeId, float>> expected;
      for (size_t i = 0; i < count; ++i) {
        const auto [source, target, weight] = expected.emplace_back(
            random() % 50 * 80'000'000, random() % 50, static_cast<float>(1 + random() % 99) / 7);
        Must(sorter.Add(Arc::Of(source, target, weight)));
      }
      EXPECT_TRUE(std::filesystem::is_empty(directory.path()));
      decltype(expected) sorted;
      Must(sorter.Drain([&](std::span<const Arc> arcs) {
        for (const Arc& arc : arcs) sorted.emplace_back(arc.source, arc.target, arc.weight);
        return absl::OkStatus();
      }));
      std::ranges::sort(expected);
      ASSERT_EQ(sorted, expected);
    }
  }
}

TEST(ArcSorter, ReportsAFileThatItCannotWrite) {
  const TemporaryDirectory directory;
  ArcSorter sorter(2 * sizeof(Arc), directory.path() / "missing" / "spill");
  Must(sorter.Add(Arc::Of(0, 1, 1)));
  EXPECT_THAT(sorter.Add(Arc::Of(0, 2, 1)), Fails(absl::StatusCode::kInternal, "cannot sort"));
}

}  // namespace
}  // namespace snapgraph
