// No acknowledged change is lost and none is half made, whatever the disk does.
// $SNAPGRAPH_CRASH_ROUNDS sets the number of rounds.

#include <atomic>
#include <cstdlib>
#include <deque>
#include <set>

#include "storage/migration/formats.h"
#include "tests/crash/faulty_disk.h"
#include "tests/support/model.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

namespace fs = std::filesystem;

int Rounds() {
  const char* rounds = std::getenv("SNAPGRAPH_CRASH_ROUNDS");
  return rounds == nullptr ? 4 : std::stoi(rounds);
}

std::unique_ptr<Store> OpenOn(FaultyDisk& disk, const fs::path& directory) {
  return Must(Store::Open(
      {.cache_bytes = 1 << 16, .buffer_bytes = 1 << 14},  // A write-back every few batches.
      Must(Database::Open(directory / "rocksdb", kStoreFormat, {1 << 16}, disk.NewFileSystem()))));
}

// A seeded series of imports and batches, each of which is one revision of the graph "g".
class History {
 public:
  History(std::mt19937& random, size_t revisions) : steps_(revisions + 1) {
    steps_[0].state.directed = random() % 2 == 0;
    for (size_t revision = 1; revision <= revisions; ++revision) {
      Step& step = steps_[revision];
      step.id = std::to_string(revision);
      step.batch = {RandomBatch(random, 60).mutations, step.id};
      step.state = steps_[revision - 1].state;
      step.state.Apply(step.batch);
      step.imports = revision == 1 || random() % 8 == 0;
      if (step.imports) step.state.Hide(steps_[revision - 1].state.hidden);
    }
  }

  size_t size() const { return steps_.size() - 1; }

  absl::Status Make(Store& store, size_t revision) const {
    const Step& step = steps_[revision];
    return step.imports ? step.state.Import(store, "g").status()
                        : WriteOne(store, "g", step.batch).status();
  }

  // Whether the store holds just the acknowledged revision, or the one that was under way.
  testing::AssertionResult Holds(Store& store, size_t acknowledged) const {
    const auto snapshot = store.Pin("g");
    const size_t revision =
        absl::IsNotFound(snapshot.status()) ? 0 : Must(snapshot)->record.revision;
    if (revision != acknowledged && revision != acknowledged + 1) {
      return testing::AssertionFailure()
             << "found revision " << revision << " for " << acknowledged;
    }
    if (revision == 0 || Model::Of(**snapshot) == steps_[revision].state)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "revision " << revision << " is not whole";
  }

  // Reopens the store, and also retries the step that was under way, which must then count once.
  testing::AssertionResult Recovers(const fs::path& directory, size_t acknowledged) const {
    const auto store = Store::Open({directory, 1 << 20});
    if (!store.ok()) return testing::AssertionFailure() << store.status();
    const testing::AssertionResult holds = Holds(**store, acknowledged);
    if (!holds || acknowledged == size() || steps_[acknowledged + 1].imports) return holds;
    Must(Make(**store, acknowledged + 1));
    return testing::AssertionResult(Model::Of(*Must((*store)->Pin("g"))) ==
                                    steps_[acknowledged + 1].state);
  }

 private:
  struct Step {
    std::string id;
    Batch batch;
    bool imports = false;
    Model state;
  };

  std::vector<Step> steps_;
};

// Cuts the power at random steps of a history with purges and restarts, and checks each outcome.
testing::AssertionResult SurvivesPowerCuts(int seed, const FaultyDisk::Faults& faults) {
  std::mt19937 random(seed);
  const History history(random, 40);
  struct Cut {
    TemporaryDirectory directory;
    size_t acknowledged = 0;
  };
  std::deque<Cut> cuts;
  std::atomic<size_t> acknowledged = 0;
  const TemporaryDirectory directory;
  FaultyDisk disk(directory.path(), [&] {
    if (random() % 50 != 0) return;
    cuts.emplace_back().acknowledged = acknowledged;
    disk.CutPower(cuts.back().directory.path(), random);
  });
  std::unique_ptr<Store> store = OpenOn(disk, directory.path());
  for (size_t revision = 1; revision <= history.size(); acknowledged = revision++) {
    if (revision == 2) disk.SetFaults(faults);
    if (revision % 17 == 0) Must(store->Purge("g", Cancellation()));
    if (revision % 25 == 0) {
      store.reset();
      store = OpenOn(disk, directory.path());
    }
    Must(history.Make(*store, revision));
  }
  store.reset();
  EXPECT_GT(cuts.size(), 3);
  for (const Cut& cut : cuts) {
    if (auto result = history.Recovers(cut.directory.path(), cut.acknowledged); !result)
      return result;
  }
  return testing::AssertionSuccess();
}

class Round : public testing::TestWithParam<int> {};

TEST_P(Round, APowerCutLosesNothingAcknowledged) { EXPECT_TRUE(SurvivesPowerCuts(GetParam(), {})); }

TEST(Disk, ThatCheckNoticesMissingSyncs) {
  EXPECT_FALSE(SurvivesPowerCuts(0, {.syncs_lie = true}));
}

void FillTheDisk(int seed) {
  std::mt19937 random(seed);
  const History history(random, 80);
  const TemporaryDirectory directory;
  FaultyDisk disk(directory.path());
  std::unique_ptr<Store> store = OpenOn(disk, directory.path());
  size_t acknowledged = 0;
  while (acknowledged < 5 + static_cast<size_t>(seed % 20))
    Must(history.Make(*store, ++acknowledged));

  disk.SetFaults(seed % 2 == 0 ? FaultyDisk::Faults{.bytes_left = random() % 4000}
                               : FaultyDisk::Faults{.syncs_fail = true});
  absl::Status status;
  while ((status = history.Make(*store, acknowledged + 1)).ok()) ++acknowledged;
  EXPECT_THAT(status, Fails(absl::StatusCode::kResourceExhausted, "disk is full"));
  EXPECT_EQ(Must(store->Pin("g"))->record.revision, acknowledged);
  EXPECT_TRUE(history.Holds(*store, acknowledged));

  // With space again, it may go on or ask for a restart, but never build on a doubtful write.
  disk.SetFaults({});
  for (int i = 0; i < 3 && history.Make(*store, acknowledged + 1).ok(); ++i) ++acknowledged;
  EXPECT_TRUE(history.Holds(*store, acknowledged));
  store.reset();
  EXPECT_TRUE(history.Recovers(directory.path(), acknowledged));
}

TEST_P(Round, ADiskThatFillsInAWriteStopsWritesCleanlyAndReadsGoOn) { FillTheDisk(2 * GetParam()); }
TEST_P(Round, ADiskThatFillsInASyncStopsWritesCleanlyAndReadsGoOn) {
  FillTheDisk(2 * GetParam() + 1);
}

// Too large to be loaded or erased by a plain write.
std::string LargeValue() { return std::string(40000, 'x'); }

TEST(Disk, WritesResumeAfterAFlushHasFoundItFull) {
  const TemporaryDirectory directory;
  FaultyDisk disk(directory.path());
  const auto database =
      Must(Database::Open(directory.path(), kStoreFormat, {1 << 16}, disk.NewFileSystem()));
  Must(database->Write({{{Family::kRows, "key", LargeValue()}}}));
  disk.SetFaults({.bytes_left = 100});
  const auto is_full = Fails(absl::StatusCode::kResourceExhausted, "try again");
  EXPECT_THAT(database->Erase(Family::kRows, {"a", "z"}), is_full);
  EXPECT_THAT(database->Write({{{Family::kRows, "other", "value"}}}), is_full);
  disk.SetFaults({});
  Must(database->Write({{{Family::kRows, "other", "value"}}}));
  Must(database->Erase(Family::kRows, {"a", "z"}));
  EXPECT_FALSE(Must(database->Latest()->First(Family::kRows, {"a", "z"})));
  const auto loader = database->NewLoader(Family::kRows);
  Must(loader->Add("loaded", LargeValue()));
  Must(loader->Finish());
}

TEST(Disk, NoFileChangesAfterTheManifestHasFailed) {
  const TemporaryDirectory directory;
  FaultyDisk disk(directory.path());
  const auto database =
      Must(Database::Open(directory.path(), kStoreFormat, {1 << 16}, disk.NewFileSystem()));
  const auto loader = database->NewLoader(Family::kRows);
  Must(loader->Add("key", LargeValue()));
  Must(loader->Finish());
  const auto list = [&] {
    return std::set<fs::path>(fs::directory_iterator(directory.path()), {});
  };
  const std::set<fs::path> before = list();

  disk.SetFaults({.bytes_left = 0});
  const auto is_frozen = Fails(absl::StatusCode::kResourceExhausted, "restart");
  EXPECT_THAT(database->Erase(Family::kRows, {"a", "z"}), is_frozen);
  disk.SetFaults({});
  EXPECT_THAT(database->Erase(Family::kRows, {"a", "z"}), is_frozen);
  EXPECT_THAT(database->Write({{{Family::kRows, "other", "value"}}}), is_frozen);
  EXPECT_EQ(list(), before);
  EXPECT_TRUE(Must(database->Latest()->First(Family::kRows, {"a", "z"})));
}

INSTANTIATE_TEST_SUITE_P(Disk, Round, testing::Range(0, Rounds()));

}  // namespace
}  // namespace snapgraph
