// A format-1 store migrates whole, whatever the disk does meanwhile.

#include <chrono>
#include <deque>
#include <filesystem>
#include <map>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "storage/migration/formats.h"
#include "tests/crash/faulty_disk.h"
#include "tests/support/model.h"
#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

using Records = std::map<std::pair<Family, std::string>, std::string>;

constexpr ReadSettings kMigrationReads{1 << 20};

void CopyFormat1Store(const std::filesystem::path& to) {
  std::filesystem::copy(SNAPGRAPH_FORMAT1_STORE, to, std::filesystem::copy_options::recursive);
}

// With so many signatures that the migration takes several writes.
void CopyLargeFormat1Store(const std::filesystem::path& to) {
  CopyFormat1Store(to);
  const auto database =
      Must(Database::Open(to / "rocksdb", {"2", kStoreFormat.accept_other}, kMigrationReads));
  const auto [key, value] =
      *Must(database->Latest()->First(Family::kResults, SignatureRange("shop")));
  std::vector<Database::Change> copies;
  for (uint64_t revision = 1; revision * value.size() < 3'500'000; ++revision)
    copies.push_back({Family::kResults, SignatureKey("shop", {}, revision), value});
  Must(database->Write(copies));
}

Records ReadRecords(const std::filesystem::path& directory, bool read_only) {
  const auto database =
      Must(OpenInCurrentFormat(directory / "rocksdb", read_only, kMigrationReads));
  Records found;
  for (const Family family : {Family::kCatalog, Family::kNodes, Family::kIndex, Family::kRows,
                              Family::kReceipts, Family::kResults}) {
    Must(database->Latest()->Scan(family, {"", "\xff"},
                                  [&](std::string_view key, std::string_view value) {
                                    if (key != kFormatKey && key != "migration")
                                      found.emplace(std::pair(family, key), value);
                                    return absl::OkStatus();
                                  }));
  }
  return found;
}

class MigrationTest : public testing::Test {
 protected:
  void SetUp() override {
    CopyLargeFormat1Store(original_.path());
    expected_ = ReadRecords(original_.path(), /*read_only=*/true);
  }

  void CopyOriginal(const TemporaryDirectory& to) const {
    std::filesystem::copy(original_.path(), to.path(), std::filesystem::copy_options::recursive);
  }

  void ExpectWhole(const TemporaryDirectory& directory) const {
    for (const bool read_only : {true, false, true})
      EXPECT_TRUE(ReadRecords(directory.path(), read_only) == expected_);
  }

  const TemporaryDirectory original_;
  Records expected_;
};

TEST_F(MigrationTest, GoesOnAfterAPowerCutAtAnyStep) {
  const TemporaryDirectory directory;
  CopyOriginal(directory);
  std::mt19937 random(0);
  std::deque<TemporaryDirectory> cuts;
  FaultyDisk disk(directory.path(), [&] { disk.CutPower(cuts.emplace_back().path(), random); });
  Must(OpenInCurrentFormat(directory.path() / "rocksdb", /*read_only=*/false, kMigrationReads,
                           disk.NewFileSystem()));
  EXPECT_GT(cuts.size(), 20);
  for (const TemporaryDirectory& cut : cuts) ExpectWhole(cut);
}

TEST_F(MigrationTest, GoesOnAfterTheDiskHasFilledAtAnyPoint) {
  size_t failures = 0;
  for (uint64_t bytes = 0; bytes < 8'000'000; bytes = bytes * 3 / 2 + 30'000) {
    const TemporaryDirectory directory;
    CopyOriginal(directory);
    FaultyDisk disk(directory.path());
    disk.SetFaults({.bytes_left = bytes});
    const absl::Status status =
        OpenInCurrentFormat(directory.path() / "rocksdb", /*read_only=*/false, kMigrationReads,
                            disk.NewFileSystem())
            .status();
    failures += status.ok() ? 0 : 1;
    ExpectWhole(directory);
  }
  EXPECT_GT(failures, 8);
}

TEST(Migration, KeepsRequestIds) {
  const TemporaryDirectory directory;
  CopyFormat1Store(directory.path());
  std::chrono::system_clock::time_point now;
  const auto store = Must(Store::Open(
      {.directory = directory.path(), .cache_bytes = 1 << 20, .clock = [&] { return now; }}));
  now += std::chrono::milliseconds(Must(store->job_log().Load())[0].start_time);
  const uint64_t revision = Must(store->Pin("shop"))->record.revision;
  const Receipt receipt = Must(
      WriteOne(*store, "shop", {{{Mutation::Type::kAddToEdge, "user:1", "item:new"}}, "click"}));
  EXPECT_EQ(receipt,
            (Receipt{.revision = 2, .nodes_added = 1, .edges_added = 1, .repeated = true}));
  EXPECT_EQ(Must(store->Pin("shop"))->record.revision, revision);
}

}  // namespace
}  // namespace snapgraph
