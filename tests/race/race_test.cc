// Readers racing writers, over the pools, the cache and the snapshots. Nothing here calls RocksDB
// or gRPC, so ThreadSanitizer needs no suppressions.

#include <atomic>
#include <future>
#include <latch>
#include <map>
#include <string>
#include <thread>
#include <tuple>

#include "server/recommend/recommender.h"
#include "server/runtime/write_queue.h"
#include "tests/support/memory_database.h"
#include "tests/support/model.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

class RaceTest : public testing::TestWithParam<size_t> {
 protected:
  RaceTest() : RaceTest(std::make_unique<MemoryDatabase>()) {}
  explicit RaceTest(std::unique_ptr<MemoryDatabase> database)
      : database_(*database),
        store_(Must(Store::Open({.cache_bytes = GetParam(), .buffer_bytes = 1 << 16},
                                std::move(database)))) {}

  std::future<absl::StatusOr<Receipt>> Submit(std::string_view graph, const Batch& batch,
                                              const Cancellation& cancellation) {
    const auto promise = std::make_shared<std::promise<absl::StatusOr<Receipt>>>();
    auto outcome = promise->get_future();
    Must(queue_.Submit(
        graph, /*connection=*/0, batch, cancellation,
        [promise](absl::StatusOr<Receipt> receipt) { promise->set_value(std::move(receipt)); }));
    return outcome;
  }

  const Cancellation never_;
  const MemoryDatabase& database_;
  const std::unique_ptr<Store> store_;
  WriteQueue queue_{*store_, writes_, /*limit=*/8};
  WorkerPool writes_{{.threads = 2}};
};

TEST_P(RaceTest, EachSnapshotIsExactlyItsRevisionAndNoOlderThanTheLastAcknowledged) {
  constexpr size_t kKeys = 80;
  constexpr size_t kRevisions = 400;
  const auto replaces = [](size_t revision) { return revision % 100 == 1; };
  std::mt19937 random(1);
  std::vector<Batch> batches(kRevisions + 1);
  std::vector<Model> states(kRevisions + 1, {.directed = true});
  for (size_t revision = 2; revision <= kRevisions; ++revision) {
    states[revision] = states[revision - 1];
    if (!replaces(revision)) states[revision].Apply(batches[revision] = RandomBatch(random, kKeys));
  }

  const std::array<std::string, 2> graphs = {"first", "second"};
  std::array<std::atomic<size_t>, 2> acknowledged{};
  WorkerPool queries({.threads = 2});
  const auto write = [&](size_t graph) {
    for (size_t revision = 2; revision <= kRevisions; ++revision) {
      EXPECT_EQ(replaces(revision)
                    ? Must(states[revision].Import(*store_, graphs[graph])).record.revision
                    : Must(Submit(graphs[graph], batches[revision], never_).get()).revision,
                revision);
      // Relaxed, so that the test adds no ordering that could hide a race.
      acknowledged[graph].store(revision, std::memory_order_relaxed);
    }
  };
  const auto read = [&](size_t graph) {
    for (size_t least = 0, turn = 0; least < kRevisions; ++turn) {
      least = acknowledged[graph].load(std::memory_order_relaxed);
      const auto snapshot = Must(store_->Pin(graphs[graph]));
      ASSERT_GE(snapshot->record.revision, least);
      ASSERT_EQ(Model::Of(*snapshot), states[snapshot->record.revision]);
      const std::vector<RecommendQuery> same(3, {{{ModelKey(turn % kKeys)}, {1}}});
      const auto recommender = Must(Recommender::Prepare(
          *store_, graphs[graph], {.popular_fallback = true, .max_work = 500}));
      const auto answers = Must(recommender.RecommendMany(same, queries, never_));
      ASSERT_EQ(answers[0].error, answers[2].error);
    }
  };
  for (const std::string& graph : graphs) Must(states[1].Import(*store_, graph));
  std::vector<std::jthread> threads;
  for (size_t graph = 0; graph < graphs.size(); ++graph) {
    threads.emplace_back(write, graph);
    threads.emplace_back(read, graph);
    threads.emplace_back(read, graph);
  }
}

TEST_P(RaceTest, TheNextItemsBesideWritesAreThoseOfTheirRevision) {
  constexpr size_t kEachKind = 30;
  constexpr size_t kRevisions = 300;
  const auto ask = [&](std::string_view graph) {
    const auto recommender =
        Must(Recommender::Prepare(*store_, graph, {.reasons = 1, .popular_fallback = true}));
    std::string answer;
    for (const NamedNode& result :
         Must(recommender.RecommendOne({{{ModelKey(0)}, {1}}}, never_)).results)
      absl::StrAppendFormat(&answer, "%s %a ", result.key, result.score);
    return std::pair(recommender.graph().revision, answer);
  };
  std::mt19937 random(2);
  std::vector<Batch> batches(kRevisions);
  for (size_t i = 0; i < batches.size(); ++i) {
    for (int left = 5; left > 0; --left) {
      Mutation visit{left == 1 ? Mutation::Type::kRemoveEdge : Mutation::Type::kSetEdge,
                     ModelKey(3 * (random() % kEachKind)),
                     ModelKey(3 * (random() % kEachKind) + 1)};
      if (left > 1) visit.time = static_cast<int64_t>(i + random() % 3) * kDay;
      batches[i].mutations.push_back(visit);
    }
  }
  std::map<uint64_t, std::string> expected;
  for (const char* graph : {"alone", "raced"}) Must(Model().Import(*store_, graph));
  expected.insert(ask("alone"));
  for (const Batch& batch : batches) {
    Must(WriteOne(*store_, "alone", batch));
    expected.insert(ask("alone"));
  }

  const auto read = [&] {
    for (uint64_t revision = 0; revision < expected.rbegin()->first;) {
      std::string answer;
      std::tie(revision, answer) = ask("raced");
      ASSERT_EQ(answer, expected.at(revision));
    }
  };
  const std::array<std::jthread, 2> readers = {std::jthread(read), std::jthread(read)};
  for (const Batch& batch : batches) Must(Submit("raced", batch, never_).get());
}

TEST_P(RaceTest, WaitingBatchesShareOneCommitUpToTheQueuesLimit) {
  Must(Model().Import(*store_, "g"));
  std::latch blocked(2);
  std::promise<void> release;
  for (const auto released = release.get_future().share();
       [[maybe_unused]] const int thread : {0, 1}) {
    writes_.Continue([&blocked, released] {
      blocked.count_down();
      released.wait();
    });
  }
  blocked.wait();

  const Batch click{{{Mutation::Type::kAddToEdge, "x", "y"}}};
  Cancellation cancelled;
  auto abandoned = Submit("g", click, cancelled);
  cancelled.Cancel();
  // Of the queue's 8 slots, the last is kept for other connections.
  std::array<std::future<absl::StatusOr<Receipt>>, 6> outcomes;
  for (auto& outcome : outcomes) outcome = Submit("g", click, never_);
  EXPECT_THAT(queue_.Submit("g", /*connection=*/0, click, never_, nullptr),
              Fails(absl::StatusCode::kUnavailable));
  const size_t writes = database_.writes();
  release.set_value();

  EXPECT_THAT(abandoned.get().status(), Fails(absl::StatusCode::kCancelled));
  for (uint64_t revision = 2; auto& outcome : outcomes)
    EXPECT_EQ(Must(outcome.get()).revision, revision++);
  EXPECT_EQ(database_.writes(), writes + 1);
  EXPECT_EQ(Model::Of(*Must(store_->Pin("g"))).rows["x"]["y"], 6);
}

// A cache that is overwritten all the time, and one that never is.
INSTANTIATE_TEST_SUITE_P(CacheBytes, RaceTest, testing::Values(1 << 13, 1 << 24));

}  // namespace
}  // namespace snapgraph
