#include <future>

#include "storage/rows/chunks.h"
#include "storage/rows/reader.h"
#include "storage/store.h"
#include "tests/support/memory_database.h"
#include "tests/support/model.h"
#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

using namespace std::chrono_literals;
using Code = absl::StatusCode;
using Type = Mutation::Type;

class WriteTest : public testing::Test {
 protected:
  void SetUp() override {
    Reopen();
    Must(Model().Import(*store_, "g"));
  }

  void Reopen() {
    store_.reset();
    store_ =
        Must(Store::Open({.directory = directory_.path(), .cache_bytes = 8 << 20, .clock = [this] {
                            return now_;
                          }}));
  }

  absl::StatusOr<Receipt> Write(std::vector<Mutation> mutations, std::string_view id = {}) {
    return WriteOne(*store_, "g", {std::move(mutations), id});
  }

  Model Read() { return Model::Of(*Must(store_->Pin("g"))); }

  std::chrono::system_clock::time_point now_{20'000 * 24h - 1s};  // Just before midnight.
  const TemporaryDirectory directory_;
  std::unique_ptr<Store> store_;
};

TEST_F(WriteTest, CountsWhatABatchDid) {
  EXPECT_EQ(Must(Write({{Type::kSetEdge, "x", "y"},
                        {Type::kSetEdge, "y", "x"},
                        {Type::kAddToEdge, "y", "x"},
                        {Type::kSetEdge, "x", "x"},
                        {Type::kHideNode, "z"},
                        {Type::kRemoveEdge, "p", "q"}})),
            (Receipt{.revision = 2,
                     .nodes_added = 3,
                     .nodes_changed = 1,
                     .edges_added = 2,
                     .edges_changed = 1}));
  EXPECT_EQ(
      Must(Write(
          {{Type::kRemoveNode, "x"}, {Type::kRemoveNode, "x"}, {Type::kAddToEdge, "p", "y", -1}})),
      (Receipt{.revision = 3, .nodes_removed = 1, .edges_removed = 2}));
  EXPECT_EQ(Read(), (Model{.rows = {{"y", {}}, {"z", {}}}, .hidden = {"z"}}));
}

TEST_F(WriteTest, ABatchThatFailsHalfwayLeavesNoTraceAndSparesItsGroup) {
  const Batch good{{{Type::kAddToEdge, "x", "y", 2e38F}}};
  const Batch overflows{{{Type::kSetEdge, "lost", "x"}, {Type::kAddToEdge, "x", "y", 2e38F}}};
  const Batch last{{{Type::kAddNode, "z"}}};
  const auto outcomes = store_->Write("g", std::array{&good, &overflows, &overflows, &last});
  EXPECT_EQ(Must(outcomes[0]).revision, 2);
  EXPECT_THAT(outcomes[1].status(), IsInvalid("float32"));
  EXPECT_THAT(outcomes[2].status(), IsInvalid("float32"));
  EXPECT_EQ(Must(outcomes[3]).revision, 3);
  EXPECT_EQ(Read(), (Model{.rows = {{"x", {{"y", 2e38F}}}, {"y", {{"x", 2e38F}}}, {"z", {}}}}));
  EXPECT_THAT(WriteOne(*store_, "other", last).status(), Fails(Code::kNotFound));
}

TEST_F(WriteTest, ARequestIdAppliesOnceForADayAndIsThenForgotten) {
  const Batch click{{{Type::kAddToEdge, "x", "y"}}, "id"};
  const auto in_one_group = store_->Write("g", std::array{&click, &click});
  Receipt first = Must(in_one_group[0]);
  EXPECT_FALSE(std::exchange(first.repeated, true));
  EXPECT_EQ(Must(in_one_group[1]), first);

  now_ += 24h;
  Must(Write({{Type::kAddNode, "z"}}));  // Sweeps the older receipts.
  Reopen();
  EXPECT_EQ(Must(WriteOne(*store_, "g", click)), first);
  EXPECT_THAT(Write({{Type::kAddToEdge, "x", "y", 2}}, "id").status(), IsInvalid("another batch"));
  EXPECT_EQ(Read().rows["x"]["y"], 1);

  now_ += 2s;
  Must(Write({{Type::kAddNode, "z"}}));
  Reopen();
  const auto snapshot = Must(store_->Pin("g"));
  EXPECT_FALSE(Must(snapshot->view->First(Family::kReceipts, GenerationRange(0, 99))));
  EXPECT_FALSE(Must(WriteOne(*store_, "g", click)).repeated);
}

TEST_F(WriteTest, ARequestIdOutlivesReplacesUntilItExpiresButNotADrop) {
  const Batch click{{{Type::kAddToEdge, "x", "y"}}, "id"};
  Must(WriteOne(*store_, "g", click));
  now_ += 24h;
  for (int i = 0; i < 2; ++i) {
    Must(Model().Import(*store_, "g"));
    Must(store_->Purge("g", Cancellation()));
    Reopen();
    EXPECT_TRUE(Must(WriteOne(*store_, "g", click)).repeated);
  }
  now_ += 2s;
  EXPECT_FALSE(Must(WriteOne(*store_, "g", click)).repeated);
  Reopen();  // Ends the sweep of the expired receipts.
  EXPECT_TRUE(Must(WriteOne(*store_, "g", click)).repeated);

  Must(store_->Drop("g"));
  Must(Model().Import(*store_, "g"));
  EXPECT_FALSE(Must(WriteOne(*store_, "g", click)).repeated);
}

TEST_F(WriteTest, ForcedReplacesMissNoHiddenKeyOrRequestIdOfAConcurrentWriter) {
  constexpr size_t kWrites = 300;
  const auto hide = [&](size_t i) {
    return Must(Write({{Type::kHideNode, ModelKey(i)}}, ModelKey(i)));
  };
  auto writer = std::async(std::launch::async, [&] {
    for (size_t i = 0; i < kWrites; ++i) hide(i);
  });
  while (writer.wait_for(0s) != std::future_status::ready) Must(Model().Import(*store_, "g"));
  writer.get();
  EXPECT_EQ(Read().hidden.size(), kWrites);
  for (size_t i = 0; i < kWrites; ++i) EXPECT_TRUE(hide(i).repeated) << i;
}

TEST_F(WriteTest, KindsAreJudgedAsTheEarlierBatchesOfAGroupLeftTheGraph) {
  const Batch strict{.mutations = {{Type::kSetEdge, "a:1", "y"}}, .requires_kinds = true};
  const Batch lenient{{{Type::kAddNode, "x"}}};
  const auto outcomes = store_->Write("g", std::array{&strict, &lenient, &strict});
  EXPECT_THAT(outcomes[0].status(), IsInvalid("as in 'a:y'"));
  EXPECT_EQ(Must(outcomes[2]).revision, 3);
}

TEST_F(WriteTest, AWriteAbortsAReplaceThatWouldDiscardIt) {
  const auto import = Must(store_->BeginImport({.name = "g", .if_exists = IfExists::kReplace}));
  Must(Write({{Type::kAddNode, "x"}}));
  EXPECT_THAT(import->Commit(Cancellation()).status(), Fails(Code::kAborted));
  EXPECT_TRUE(Read().rows.contains("x"));
}

TEST_F(WriteTest, NodesThatComeAndGoLeaveNoIdsBehind) {
  for (size_t i = 1; i < 100; ++i)
    Must(Write({{Type::kSetEdge, "hub", ModelKey(i)}, {Type::kRemoveNode, ModelKey(i - 1)}}));
  EXPECT_EQ(Must(store_->Pin("g"))->record.ids, 3);
}

TEST_F(WriteTest, ARowThatWasJustWrittenIsWarm) {
  Must(Write({{Type::kSetEdge, "x", "y"}, {Type::kAddNode, "z"}}));
  Must(Write({{Type::kSetEdge, "x", "z", 3}}));
  const auto snapshot = Must(store_->Pin("g"));
  const uint64_t reads = store_->database_reads();
  Reader reader(*snapshot);
  Row row;
  Must(reader.ReadRows(std::array{*Must(reader.Find("x"))}, {&row, 1}));
  EXPECT_EQ(row.strength, 4);
  EXPECT_EQ(store_->database_reads(), reads);
}

TEST_F(WriteTest, APurgeWaitsForOlderSnapshotsButNotForIdleGraphs) {
  Must(Model().Import(*store_, "idle"));
  Must(Write({{Type::kSetEdge, "x", "y"}}));
  auto older = Must(store_->Pin("idle"));
  Must(Write({{Type::kRemoveNode, "x"}}));
  EXPECT_THAT(store_->Purge("g", Cancellation(Cancellation::Clock::now() + 200ms)),
              Fails(Code::kDeadlineExceeded));
  auto purge = std::async([&] { return store_->Purge("g", Cancellation()); });
  older.reset();
  Must(purge.get());
  EXPECT_EQ(Read(), (Model{.rows = {{"y", {}}}}));
  EXPECT_THAT(store_->Purge("never", Cancellation()), Fails(Code::kNotFound));
}

TEST(Write, ANewEdgeAtAHubOfAMillionRewritesOneChunkOfIt) {
  auto owned = std::make_unique<MemoryDatabase>();
  const MemoryDatabase& database = *owned;
  const auto store = Must(Store::Open({}, std::move(owned)));
  // Directed, so that the leaves' rows and the hub's are told apart by their keys.
  const auto import = Must(store->BeginImport({.name = "g", .directed = true}));
  for (int leaf = 0; leaf <= 1'000'000; ++leaf)
    Must(import->Add({{{"hub", std::to_string(leaf), leaf == 500'000 ? 0.0F : 1}}}));
  Must(import->Commit(Cancellation()));

  Must(WriteOne(*store, "g", {{{Type::kSetEdge, "hub", "500000"}}}));
  EXPECT_THAT(database.last_write(),
              testing::ElementsAre(testing::Field(&Database::Change::family, Family::kLog)));
  Must(store->Purge("g", Cancellation()));  // Writes it back.
  const auto snapshot = Must(store->Pin("g"));
  EXPECT_EQ(snapshot->nodes.info(0).degree, 1'000'001);
  const std::string hub = ChunkKey(snapshot->record.generation, Direction::kOut, 0);
  size_t chunks = 0;
  size_t bytes = 0;
  for (const Database::Change& change : database.last_bulk_write()) {
    chunks += change.family == Family::kRows && change.key.starts_with(hub) ? 1 : 0;
    bytes += change.value.value_or("").size();
  }
  EXPECT_EQ(chunks, 1);
  EXPECT_LT(bytes, 2000);
}

}  // namespace
}  // namespace snapgraph
