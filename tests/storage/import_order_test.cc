// What an import's numbering of the nodes must keep, and what it must gain.

#include <algorithm>
#include <numeric>
#include <random>
#include <string>

#include "storage/bulk/key_spool.h"
#include "storage/nodes/key_index.h"
#include "storage/rows/chunks.h"
#include "storage/rows/reader.h"
#include "storage/store.h"
#include "tests/support/model.h"
#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

class ImportOrderTest : public testing::Test {
 protected:
  static constexpr size_t kNodes = 40000;
  static constexpr size_t kCommunity = 200;

  static std::string KeyOf(size_t node) {
    return (node % 3 == 0 ? "a:" : "b:") + std::to_string(node);
  }

  // Six edges a node, of which five stay in its community. They come in random order.
  Model ImportCommunities(bool directed, std::span<const std::string> listed = {}) {
    Model model{.directed = directed};
    std::vector<std::pair<std::string, std::string>> pairs;
    std::mt19937 random(1);
    for (size_t i = 0; i < 6 * kNodes; ++i) {
      const size_t node = i / 6;
      const size_t other =
          i % 6 == 0 ? random() % kNodes : node - node % kCommunity + random() % kCommunity;
      pairs.emplace_back(KeyOf(node), KeyOf(other));
    }
    std::ranges::shuffle(pairs, random);
    const auto import =
        Must(store_->BeginImport({.name = "g", .directed = directed, .kinds = {"a", "b"}}));
    for (const std::string& key : listed) Must(import->AddNodes({{{key}}}));
    for (size_t i = 0; i < pairs.size(); ++i) {
      const auto& [source, target] = pairs[i];
      const float weight = i % 50000 == 30000 ? 2.5F : 1;  // Most blocks of the spool have none.
      Must(import->Add({{{source, target, weight}}}));
      float& kept = model.rows[source][target];
      kept = std::max(kept, weight);
      auto& back = model.rows[target];
      if (!directed) back[source] = kept;
    }
    model.hidden = {KeyOf(7), KeyOf(kNodes - 1)};
    for (const std::string& key : model.hidden) Must(import->AddNodes({{{key, /*hidden=*/true}}}));
    Must(import->Commit(Cancellation()));
    return model;
  }

  void Reopen(StoreOptions options = {}) {
    store_.reset();
    options.directory = directory_.path();
    store_ = Must(Store::Open(options));
  }

  void SetUp() override { Reopen({.sort_bytes = 1 << 20}); }

  const TemporaryDirectory directory_;
  std::unique_ptr<Store> store_;
};

TEST_F(ImportOrderTest, KeepsTheGraphAndPutsEachCommunityTogether) {
  for (const bool directed : {false, true}) {
    const Model model = ImportCommunities(directed);
    Reopen({.cache_bytes = 1 << 20, .sort_bytes = 1 << 20});
    {
      const auto snapshot = Must(store_->Pin("g"));
      EXPECT_TRUE(Model::Of(*snapshot) == model);
      double arcs = 0;
      double near = 0;
      Must(ScanRows(*snapshot, Direction::kOut, 0, kNodes, [&](NodeId id, const DecodedRow& row) {
        for (const NodeId other : row.neighbors) {
          ++arcs;
          near += std::max(id, other) - std::min(id, other) < 2 * kCommunity ? 1 : 0;
        }
        return absl::OkStatus();
      }));
      EXPECT_GT(near / arcs, 0.6);  // At best 0.83, and as they came 0.03.
    }
    Must(store_->Drop("g"));
  }
}

TEST_F(ImportOrderTest, NodesThatAreAllListedFirstKeepTheirOrder) {
  std::vector<std::string> keys(kNodes);
  for (size_t node = 0; node < kNodes; ++node) keys[node] = KeyOf(node);
  std::ranges::shuffle(keys, std::mt19937(1));
  ImportCommunities(/*directed=*/false, keys);
  const auto snapshot = Must(store_->Pin("g"));
  Reader reader(*snapshot);
  for (NodeId id = 0; id < kNodes; ++id) ASSERT_EQ(Must(reader.Key(id)), keys[id]);
}

TEST_F(ImportOrderTest, ARemovedKeyLeavesItsBucketAndMayComeBack) {
  Model model;
  for (size_t i = 0; i < 500; ++i) model.rows[std::string(ModelKey(i))];
  Must(model.Import(*store_, "g"));
  const auto change = [&](Mutation::Type type, size_t first, size_t end) {
    Batch batch;
    for (size_t i = first; i < end; ++i) batch.mutations.push_back({type, ModelKey(i)});
    Must(WriteOne(*store_, "g", batch));
    model.Apply(batch);
  };
  change(Mutation::Type::kRemoveNode, 0, 200);
  change(Mutation::Type::kRemoveNode, 200, 300);  // From buckets that are only in the buffer.
  change(Mutation::Type::kAddNode, 250, 260);
  change(Mutation::Type::kAddNode, 500, 600);
  Reopen({.cache_bytes = 1 << 10});  // Too small for hints.
  const auto snapshot = Must(store_->Pin("g"));
  EXPECT_EQ(Model::Of(*snapshot), model);
  EXPECT_EQ(Must(CountIndexedKeys(*snapshot)), 310);
  EXPECT_FALSE(Must(Reader(*snapshot).Find(ModelKey(7))));
}

TEST_F(ImportOrderTest, SmallImportsMakeNoFiles) {
  const auto files = [&] {
    return std::distance(std::filesystem::recursive_directory_iterator(directory_.path()), {});
  };
  const Model model{.rows = {{"x", {{"y", 1}}}, {"y", {{"x", 1}}}}};
  const auto before = files();
  for (int i = 0; i < 30; ++i) Must(model.Import(*store_, "g" + std::to_string(i % 20)));
  EXPECT_EQ(files(), before);
  Reopen();
  EXPECT_EQ(Model::Of(*Must(store_->Pin("g3"))), model);
}

TEST_F(ImportOrderTest, TheRefillReadsAllThatFitsAndDisplacesNothing) {
  const Model model = ImportCommunities(/*directed=*/false);
  Reopen();
  store_->RefillCache(Cancellation());
  const uint64_t reads = store_->database_reads();
  {
    const auto snapshot = Must(store_->Pin("g"));
    Reader reader(*snapshot);
    for (NodeId id = 0; id < kNodes; ++id) {
      Row row;
      Must(reader.ReadRows({&id, 1}, {&row, 1}));
      Must(reader.Key(id));
    }
  }
  EXPECT_EQ(store_->database_reads(), reads);

  Reopen({.cache_bytes = 1 << 20});
  store_->RefillCache(Cancellation());
  const RingCache::Stats use = store_->row_cache().stats();
  EXPECT_GT(use.bytes, use.capacity / 2);
  EXPECT_LT(use.bytes, use.capacity / 8 * 7);
}

TEST(KeySpool, ReplaysKeysOfAnyLengthInAnyOrder) {
  const TemporaryDirectory directory;
  KeySpool spool(directory.path() / "keys");
  std::mt19937 random(1);
  std::vector<NodeId> ids(3000);  // They take three passes.
  std::iota(ids.begin(), ids.end(), 0);
  std::ranges::shuffle(ids, random);
  std::vector<std::string> expected(ids.size());
  for (const NodeId id : ids)
    Must(spool.Add(expected[id] = std::to_string(id) + std::string(random() % 2000, 'x')));
  std::vector<std::string> replayed;
  Must(spool.Replay(ids, [&](NodeId id, std::string_view key) {
    EXPECT_EQ(id, replayed.size());
    replayed.emplace_back(key);
    return absl::OkStatus();
  }));
  EXPECT_EQ(replayed, expected);
}

}  // namespace
}  // namespace snapgraph
