// Writes that are in the log and not yet in the rows.

#include <array>
#include <filesystem>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "storage/migration/formats.h"
#include "storage/store.h"
#include "tests/support/model.h"
#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

class WriteBufferTest : public testing::Test {
 protected:
  void Open(size_t buffer_bytes, MemoryBudget* memory = nullptr) {
    store_.reset();
    store_ = Must(Store::Open({.directory = directory_.path(),
                               .cache_bytes = 8 << 20,
                               .buffer_bytes = buffer_bytes,
                               .memory = memory}));
  }

  // The files as a kill would leave them, if nothing is being written.
  void CopyFiles(const TemporaryDirectory& to) const {
    std::filesystem::copy(directory_.path(), to.path(), std::filesystem::copy_options::recursive);
  }

  // A path of 20,000 nodes, and a hub that is joined to all.
  void ImportWheel(const char* name) {
    Model wheel;
    for (int i = 0; i < 20'000; ++i)
      wheel.rows[std::to_string(i)] = {{"hub", 1}, {std::to_string(i + 1), 2}};
    Must(wheel.Import(*store_, name));
  }

  MemoryBudget budget_{{.bytes = 16 << 20}};
  const TemporaryDirectory directory_;
  std::unique_ptr<Store> store_;
};

TEST_F(WriteBufferTest, StaysWithinItsLimitWhileOldSnapshotsKeepTheirRevisions) {
  constexpr size_t kLimit = 4 << 20;
  Open(kLimit);
  std::mt19937 random(1);
  Model model;
  Must(model.Import(*store_, "g"));
  std::vector<std::pair<std::shared_ptr<const Snapshot>, Model>> pinned;
  for (int i = 0; i < 300; ++i) {
    const Batch batch = RandomBatch(random, 5000, /*hubs=*/true);
    model.Apply(batch);
    Must(WriteOne(*store_, "g", batch));
    EXPECT_LT(store_->write_back_stats().buffered_bytes, 2 * kLimit);
    if (i % 100 == 50) pinned.emplace_back(Must(store_->Pin("g")), model);
  }
  EXPECT_GT(store_->write_back_stats().write_backs, 1);
  for (const auto& [snapshot, then] : pinned) EXPECT_EQ(Model::Of(*snapshot), then);
}

TEST_F(WriteBufferTest, BatchesThatFailHalfwayCountAgainstTheLimitToo) {
  Open(1 << 18);
  Must(Model().Import(*store_, "g"));
  Must(WriteOne(*store_, "g", {{{Mutation::Type::kSetEdge, "x", "y", 3e38F}}}));
  const Model before = Model::Of(*Must(store_->Pin("g")));
  Batch overflows;
  for (size_t i = 0; i < 1000; ++i)
    overflows.mutations.push_back({Mutation::Type::kSetEdge, "x", ModelKey(i)});
  overflows.mutations.push_back({Mutation::Type::kAddToEdge, "x", "y", 3e38F});
  for (int i = 0; i < 20; ++i)
    EXPECT_THAT(WriteOne(*store_, "g", overflows).status(), IsInvalid("float32"));
  EXPECT_GT(store_->write_back_stats().write_backs, 0);
  EXPECT_EQ(Model::Of(*Must(store_->Pin("g"))), before);
}

TEST_F(WriteBufferTest, AStartReplaysTheLogAndAStopLeavesNone) {
  Open(64 << 20);
  ImportWheel("g");
  const Batch batch{{{Mutation::Type::kAddToEdge, "1", "2"}, {Mutation::Type::kRemoveNode, "hub"}},
                    "id"};
  Must(WriteOne(*store_, "g", batch));
  const Model expected = Model::Of(*Must(store_->Pin("g")));
  const TemporaryDirectory killed;
  CopyFiles(killed);
  for (const auto& [read_only, is_buffered] :
       {std::pair(true, true), {false, true}, {false, false}}) {
    const auto store = Must(
        Store::Open({.directory = killed.path(), .cache_bytes = 1 << 20, .read_only = read_only}));
    const auto snapshot = Must(store->Pin("g"));
    EXPECT_EQ(snapshot->revision->is_buffered(), is_buffered);
    EXPECT_EQ(Must(snapshot->view->First(Family::kLog, GenerationRange(0, 999))).has_value(),
              is_buffered);
    EXPECT_EQ(Model::Of(*snapshot), expected);
    EXPECT_TRUE(Must(WriteOne(*store, "g", batch)).repeated);
  }
}

TEST_F(WriteBufferTest, WhatANewerVersionWroteStopsTheStart) {
  records::LogEntry unknown_kind;
  unknown_kind.set_position(2);
  const std::string unknown_field = "\xF8\x07\x01";
  for (const Family family : {Family::kLog, Family::kCatalog}) {
    Open(1 << 20);
    const GraphRecord record = Must(Model().Import(*store_, "g")).record;
    const TemporaryDirectory newer;
    CopyFiles(newer);
    Must(Must(Database::Open(newer.path() / kDatabaseFolder, kStoreFormat, {1 << 20}))
             ->Write(std::array{
                 family == Family::kLog
                     ? Database::Change{family, LogKey(record.generation, 9),
                                        unknown_kind.SerializeAsString() + unknown_field}
                     : Database::Change{family, "graph/g", EncodeRecord(record) + unknown_field}}));
    EXPECT_THAT(Store::Open({newer.path()}).status(),
                Fails(absl::StatusCode::kFailedPrecondition, "newer version"));
  }
}

TEST_F(WriteBufferTest, AGraphThatCannotBeWrittenBackRefusesWritesAndSparesTheOthers) {
  Open(1 << 16);
  ImportWheel("damaged");
  const GenerationId generation = Must(store_->Pin("damaged"))->record.generation;
  Must(store_->database().Write(std::array{
      Database::Change{Family::kRows, ChunkKey(generation, Direction::kOut, 0), "damage"}}));
  Must(Model().Import(*store_, "sound"));
  absl::Status status;
  for (size_t i = 0; i < 5000 && status.ok(); ++i)
    status =
        WriteOne(*store_, "damaged", {{{Mutation::Type::kSetEdge, ModelKey(3 * (i % 1000)), "0"}}})
            .status();
  EXPECT_THAT(status, Fails(absl::StatusCode::kDataLoss));
  EXPECT_GT(store_->write_back_stats().failures, 0);
  for (size_t i = 0; i < 300; ++i)
    Must(WriteOne(*store_, "sound", {{{Mutation::Type::kAddNode, ModelKey(i)}}}));
  Must(store_->Drop("damaged"));
}

TEST_F(WriteBufferTest, CommitsAndGraphsCountAgainstTheMemoryBudget) {
  Open(64 << 20, &budget_);
  Model graph;
  Batch erase_all;
  std::vector<std::string> keys;
  for (size_t i = 0; i < 5000; ++i) {
    graph.rows[keys.emplace_back(ModelKey(i))];
    erase_all.mutations.push_back({Mutation::Type::kRemoveNode, ModelKey(i)});
  }
  Must(graph.Import(*store_, "g"));
  for (int i = 0; i < 20; ++i) {
    Must(Must(store_->columns().Begin("g"))
             .writer->Publish(
                 std::to_string(i), "", keys, [](size_t, std::string&) {}, Cancellation()));
  }
  EXPECT_THAT(WriteOne(*store_, "g", erase_all).status(),
              Fails(absl::StatusCode::kUnavailable, "memory"));
  EXPECT_EQ(Must(store_->Pin("g"))->record.nodes, 5000);

  MemoryReservation others(&budget_);
  Must(others.GrowTo(budget_.size() - budget_.used() - (100 << 10)));
  int created = 0;
  while (created < 100 && Model().Import(*store_, std::to_string(created)).ok()) ++created;
  EXPECT_EQ(created, 4);
}

TEST_F(WriteBufferTest, AHiddenKeyThatAReplaceKeptDoesNotMakeKindsOptional) {
  Open(1 << 20);
  Must(Model{.rows = {{"old", {}}}, .hidden = {"old"}}.Import(*store_, "g"));
  Must(Model{.rows = {{"a:1", {}}}}.Import(*store_, "g"));
  const auto write = [&](Mutation::Type type, std::string_view key) {
    return WriteOne(*store_, "g", {.mutations = {{type, key}}, .requires_kinds = true}).status();
  };
  EXPECT_THAT(write(Mutation::Type::kAddNode, "new"), IsInvalid("kinds"));
  Must(write(Mutation::Type::kRemoveNode, "old"));
}

}  // namespace
}  // namespace snapgraph
