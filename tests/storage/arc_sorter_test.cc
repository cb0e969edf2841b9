#include "storage/bulk/arc_sorter.h"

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
  for (const size_t count : {0, 1, 64, 65, 40000, 150000}) {
    // Weights begin with the first arc, early or late in a run, or never.
    for (const auto& [memory, unweighted] :
         std::vector<std::pair<size_t, size_t>>{{1 << 10, 0},
                                                {1 << 10, 63},
                                                {1 << 10, 64},
                                                {1 << 10, 1000},
                                                {1 << 18, 0},
                                                {1 << 18, 40000},
                                                {1 << 24, 30},
                                                {1 << 24, 40000}}) {
      ArcSorter sorter(memory, directory.path() / "spill");
      std::vector<std::tuple<NodeId, NodeId, float>> expected;
      for (size_t i = 0; i < count; ++i) {
        const auto [source, target, weight] =
            expected.emplace_back(random() % 50 * 80'000'000, random() % 50,
                                  i < unweighted ? 1 : static_cast<float>(1 + random() % 99) / 7);
        Must(sorter.Add(Arc::Of(source, target, weight)));
      }
      EXPECT_TRUE(std::filesystem::is_empty(directory.path()));
      decltype(expected) sorted;
      Must(sorter.Drain([&](std::span<const Arc> arcs) {
        for (const Arc& arc : arcs) sorted.emplace_back(arc.source, arc.target, arc.weight());
        return absl::OkStatus();
      }));
      std::ranges::sort(expected);
      ASSERT_EQ(sorted, expected);
    }
  }
}

TEST(ArcSorter, ReportsAFileThatItCannotWrite) {
  const TemporaryDirectory directory;
  constexpr size_t kArcs = 1 << 17;
  ArcSorter sorter(kArcs * sizeof(Arc), directory.path() / "missing" / "spill");
  for (size_t i = 1; i < kArcs; ++i) Must(sorter.Add(Arc::Of(0, 1, 2)));
  EXPECT_THAT(sorter.Add(Arc::Of(0, 2, 1)), Fails(absl::StatusCode::kInternal, "cannot sort"));
}

}  // namespace
}  // namespace snapgraph
