#include <atomic>
#include <future>

#include "tests/support/memory_database.h"
#include "tests/support/model.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

TEST(ColumnRace, AReaderSeesOnePublishingWholeButForTheNodesThatWereErased) {
  constexpr size_t kNodes = 150;
  const auto store =
      Must(Store::Open({.cache_bytes = 1 << 20}, std::make_unique<MemoryDatabase>()));
  Model graph;
  std::vector<std::string> keys;
  for (size_t i = 0; i < kNodes; ++i) graph.rows[keys.emplace_back(std::to_string(i))];
  Must(graph.Import(*store, "g"));
  const auto writer = Must(store->columns().Begin("g")).writer;
  const auto publish = [&](size_t round) {
    const std::string text = std::to_string(round);
    Must(writer->Publish(
        "s", text, keys, [&](size_t, std::string& row) { row += text; }, Cancellation()));
  };
  publish(0);

  std::atomic<size_t> erased = 0;
  auto publishing = std::async(std::launch::async, [&] {
    for (size_t round = 1; erased.load(std::memory_order_relaxed) < kNodes; ++round) publish(round);
  });
  auto erasing = std::async(std::launch::async, [&] {
    for (const std::string& key : keys) {
      Must(WriteOne(*store, "g",
                    {{{Mutation::Type::kRemoveNode, key}, {Mutation::Type::kHideNode, key}}}));
      erased.fetch_add(1, std::memory_order_relaxed);
    }
  });
  for (size_t gone = 0; gone < kNodes;) {
    const ColumnView view = Must(store->columns().Pin("g", "s"));
    gone = view.snapshot->record.hidden;
    size_t rows = 0;
    Must(view.Scan([&](std::string_view key, std::string_view row) {
      EXPECT_GE(std::stoul(std::string(key)), gone);
      EXPECT_EQ(row, view.column->about);
      ++rows;
      return absl::OkStatus();
    }));
    EXPECT_EQ(rows, kNodes - gone);
  }
  publishing.get();
  erasing.get();
}

}  // namespace
}  // namespace snapgraph
