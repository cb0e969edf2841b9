// Two stores that are fed the same entries hold the same data, whatever else differs between them.

#include <array>
#include <chrono>
#include <deque>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "storage/migration/formats.h"
#include "storage/rows/chunks.h"
#include "storage/rows/reader.h"
#include "tests/crash/faulty_disk.h"
#include "tests/support/model.h"
#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

using records::LogEntry;

constexpr size_t kReplicaKeys = 40;
constexpr std::array kReplicatedGraphs = {"g", "h"};

// An entry, what to build for it, and what came of it in the first store.
struct Step {
  LogEntry entry;
  Model imported;
  absl::StatusOr<Receipt> outcome;
};

// Writes the step's data on this store, as a server does before the entry that switches it in.
StagedEntry StageStep(Store& store, const Step& step) {
  const LogEntry& entry = step.entry;
  if (entry.has_import())
    return Must(Must(step.imported.Load(store, entry.graph()))->Stage(Cancellation()));
  const auto begun = store.columns().Begin(entry.graph());
  if (!entry.has_publish_column() || !begun.ok()) return {};
  std::vector<std::string> keys(kReplicaKeys);
  for (size_t i = 0; i < keys.size(); ++i) keys[i] = ModelKey(i);
  const auto encode = [&](size_t i, std::string& row) { row += std::to_string(entry.id() + i); };
  return Must(
      begun->writer->Stage(entry.publish_column().name(), "about", keys, encode, Cancellation()));
}

void AddTimes(Batch& batch, int64_t now, std::mt19937& random) {
  for (Mutation& mutation : batch.mutations) {
    if (mutation.type == Mutation::Type::kRemoveEdge && random() % 2 == 0)
      mutation.type = Mutation::Type::kExpireEdge;
    if (mutation.type > Mutation::Type::kAddToEdge) continue;
    if (random() % 2 == 0) mutation.time = now - static_cast<int64_t>(random() % kDay);
    if (random() % 2 == 0) mutation.event = random() % 2 == 0 ? "view" : "purchase";
  }
}

void AddAttributes(Batch& batch, std::mt19937& random) {
  constexpr std::array kTypes = {Mutation::Type::kSetAttributes, Mutation::Type::kAddTags,
                                 Mutation::Type::kRemoveTags};
  Attributes attributes = {{"tag", Tags{std::to_string(random() % 5)}}};
  if (random() % 3 == 0)
    attributes["price"] = static_cast<double>(random() % 3);  // Only a set takes it.
  batch.mutations.push_back(
      {.type = kTypes[random() % kTypes.size()],
       .node = ModelKey(random() % kReplicaKeys),
       .attributes = std::make_shared<const Attributes>(std::move(attributes))});
}

// Draws the next entry, and applies it to the first store.
Step Lead(Store& store, const std::string& graph, uint64_t position, std::mt19937& random) {
  constexpr int64_t kHour = 3'600'000;
  Step step;
  LogEntry& entry = step.entry;
  entry.set_graph(graph);
  entry.set_position(position);
  entry.set_id(random());
  entry.set_time(kHour *
                 static_cast<int64_t>(480'000 + position + random() % 60));  // It goes back too.
  if (random() % 50 == 0) entry.set_revision_floor(100 * position);
  const std::string column = std::to_string(random() % 2);
  const size_t kind = random() % 40;
  if (kind < 3 || !store.Pin(graph).ok()) {
    step.imported.directed = random() % 2 == 0;
    // Only a graph that starts empty can come to have times.
    for (size_t i = graph == "h" ? 0 : random() % 20; i > 0; --i)
      step.imported.Apply(RandomBatch(random, kReplicaKeys));
    entry.mutable_import();
  } else if (kind < 4 || position == 30) {
    entry.mutable_drop();
  } else if (kind < 6) {
    entry.mutable_purge();
  } else if (kind < 9) {
    entry.mutable_publish_column()->set_name(column);
  } else if (kind < 10) {
    entry.mutable_drop_column()->set_name(column);
  } else if (kind == 37) {
    entry.mutable_configure()->add_drop_fields("price");
  } else if (kind >= 38) {
    entry.mutable_configure()->set_half_life(kHour * static_cast<int64_t>(1 + random() % 9));
    entry.mutable_configure()->set_keep_for(kHour * static_cast<int64_t>(random() % 50));
  } else {
    // Few seeds and ids, so that batches repeat and ids are reused.
    const std::string id = random() % 2 == 0 ? "" : std::to_string(random() % 6);
    std::mt19937 few(random() % 2);
    Batch batch{
        RandomBatch(id.empty() ? random : few, kReplicaKeys, id.empty() && kind == 10).mutations,
        id, kind == 11};
    if (kind == 12)
      batch.mutations.insert(batch.mutations.end(), 2,
                             {Mutation::Type::kAddToEdge, "a:0", "b:1", 3e38F});
    if (graph == "h" && id.empty()) AddTimes(batch, entry.time(), random);
    if (id.empty() && random() % 2 == 0) AddAttributes(batch, random);
    EncodeBatch(batch, *entry.mutable_batch());
  }

  const StagedEntry staged = StageStep(store, step);
  if (entry.has_publish_column()) *entry.mutable_publish_column() = staged.entry.publish_column();
  if (entry.has_import()) {
    *entry.mutable_import() = staged.entry.import();
    entry.mutable_import()->set_if_exists(static_cast<LogEntry::Import::IfExists>(random() % 3));
    if (random() % 4 == 0) entry.mutable_import()->set_base_revision(1);
  }
  step.outcome = store.committer().Follow({&entry, 1}, staged.build.get())[0];
  return step;
}

// Applies the steps in groups of any size. After a crash, the store may have some of them already.
void Follow(Store& store, std::span<const Step> steps, bool may_have_some, std::mt19937 random) {
  while (!steps.empty()) {
    std::vector<LogEntry> group = {steps[0].entry};
    while (group.size() < steps.size() && group[0].has_batch() &&
           steps[group.size()].entry.has_batch() && random() % 4 != 0)
      group.push_back(steps[group.size()].entry);
    const StagedEntry staged = StageStep(store, steps[0]);
    const auto outcomes = store.committer().Follow(group, staged.build.get());
    for (size_t i = 0; i < group.size(); ++i) {
      if (may_have_some && outcomes[i].ok() && outcomes[i]->repeated) continue;
      EXPECT_EQ(outcomes[i], steps[i].outcome) << "at position " << group[i].position();
    }
    steps = steps.subspan(group.size());
  }
}

// All that is replicated of a graph, with its ids, and with the bits of its weights and heats.
std::string ReplicatedState(Store& store, const std::string& graph) {
  const auto snapshot = store.Pin(graph);
  if (!snapshot.ok()) return snapshot.status().ToString();
  GraphRecord record = (*snapshot)->record;
  record.generation = record.receipt_generation = 0;
  std::string state = ToMessage(record).DebugString();
  Reader reader(**snapshot);
  for (NodeId id = 0; id < record.ids; ++id) {
    state += Must(reader.Key(id)) + " ";
    if (!record.timed) continue;
    absl::StrAppendFormat(&state, "%a", (*snapshot)->nodes.heat(id).units());
    for (const EdgeStamp stamp :
         Must(ReadEdges(**snapshot, {Direction::kOut, id}, 0, record.ids)).stamps)
      absl::StrAppendFormat(&state, " %d/%d", stamp.time(), stamp.events());
  }
  const Model model = Model::Of(**snapshot);
  for (const auto& [source, row] : model.rows) {
    absl::StrAppendFormat(&state, "\n%s %d:", source, model.hidden.count(source));
    for (const auto& [target, weight] : row)
      absl::StrAppendFormat(&state, " %s %a", target, weight);
  }
  for (const auto& column : (*snapshot)->revision->columns) {
    absl::StrAppendFormat(&state, "\n%s %d %d %d %d", column->name, column->id, column->time,
                          column->rows, column->checked_revision);
    std::set<std::string> rows;
    Must(ScanColumn(**snapshot, *column, [&](std::string_view key, std::string_view row) {
      rows.insert(absl::StrFormat(" %s=%s", key, row));
      return absl::OkStatus();
    }));
    for (const std::string& row : rows) state += row;
  }
  return state;
}

// A store with little memory and a wrong clock, on a disk that can lose power.
struct Follower {
  explicit Follower(std::mt19937& random)
      : disk(directory.path(), [this, own = std::mt19937(random())]() mutable {
          if (cut && --steps_to_cut == 0) disk.CutPower(cut->directory.path(), own);
        }) {}

  void Open() {
    const StoreOptions options{.cache_bytes = 1 << 14, .buffer_bytes = 1 << 13, .clock = [] {
                                 return std::chrono::system_clock::time_point();
                               }};
    store =
        Must(Store::Open(options, Must(Database::Open(directory.path() / "rocksdb", kStoreFormat,
                                                      {1 << 16}, disk.NewFileSystem()))));
  }

  TemporaryDirectory directory;
  std::unique_ptr<Follower> cut;  // What a power cut left of it.
  int steps_to_cut = 0;
  FaultyDisk disk;
  std::unique_ptr<Store> store;
};

class Replicas : public testing::TestWithParam<int> {};

TEST_P(Replicas, TheSameEntriesGiveTheSameOutcomesAndData) {
  std::mt19937 random(GetParam());
  const TemporaryDirectory directory;
  const auto leader = Must(Store::Open({directory.path(), 8 << 20}));
  std::set<LogEntry::ChangeCase> kinds;
  size_t crashes = 0;
  uint64_t position = 0;
  auto follower = std::make_unique<Follower>(random);
  for (int round = 0; round < 6; ++round) {
    std::map<std::string, std::vector<Step>> steps;
    for (int i = 0; i < 60; ++i) {
      const std::string graph = kReplicatedGraphs[random() % 2];
      const Step& step = steps[graph].emplace_back(Lead(*leader, graph, ++position, random));
      if (step.outcome.ok() && !step.outcome->repeated) kinds.insert(step.entry.change_case());
    }
    const auto follow_all = [&](bool may_have_some) {
      follower->Open();
      std::vector<std::future<void>> threads;
      threads.reserve(steps.size());
      for (const auto& [graph, its_steps] : steps)
        threads.push_back(std::async(std::launch::async, Follow, std::ref(*follower->store),
                                     std::span(its_steps), may_have_some, std::mt19937(random())));
      for (std::future<void>& thread : threads) thread.get();
      for (const char* graph : kReplicatedGraphs)
        EXPECT_EQ(ReplicatedState(*follower->store, graph), ReplicatedState(*leader, graph));
      follower->store.reset();
    };
    follower->cut = std::make_unique<Follower>(random);
    follower->steps_to_cut = static_cast<int>(1 + random() % 300);
    follow_all(/*may_have_some=*/false);
    if (follower->steps_to_cut > 0) continue;
    ++crashes;
    follower = std::move(follower->cut);
    follow_all(/*may_have_some=*/true);
  }
  EXPECT_EQ(kinds.size(), LogEntry::descriptor()->oneof_decl(0)->field_count());
  EXPECT_GE(crashes, 3);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Replicas, testing::Range(0, 4));

}  // namespace
}  // namespace snapgraph
