#include "base/worker_pool.h"

#include <atomic>
#include <latch>
#include <vector>

#include "tests/support/status.h"

namespace snapgraph {
namespace {

TEST(WorkerPool, RefusesNewWorkWhenFullButNotAdmittedWork) {
  std::atomic<int> ran = 0;
  std::latch started(1);
  std::latch release(1);
  {
    WorkerPool pool({.threads = 1, .queue_limit = 2});
    ASSERT_TRUE(pool.TrySubmit([&] {
      started.count_down();
      release.wait();
    }));
    started.wait();
    EXPECT_TRUE(pool.TrySubmit([&] { ++ran; }));
    EXPECT_TRUE(pool.TrySubmit([&] { ++ran; }));
    EXPECT_FALSE(pool.TrySubmit([&] { ran += 100; }));
    pool.Continue([&] { ++ran; });
    release.count_down();
  }
  EXPECT_EQ(ran, 3);
}

TEST(WorkerPool, AGuestTakesAFreeThreadsPlaceAndScratch) {
  std::atomic<int> made = 0;
  std::latch queued_ran(1);
  WorkerPool pool(
      {.threads = 1, .new_scratch = [&] { return std::make_shared<int>(++made); }, .guests = 1});
  const auto scratch = [] { return *static_cast<int*>(WorkerPool::scratch()); };
  const std::thread::id caller = std::this_thread::get_id();
  EXPECT_TRUE(pool.TryRunHere([&] {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    EXPECT_EQ(scratch(), 1);
    EXPECT_FALSE(pool.TryRunHere([] {}));
    pool.Continue([&] {
      EXPECT_EQ(scratch(), 1);  // So it has waited for the guest.
      queued_ran.count_down();
    });
  }));
  queued_ran.wait();
  EXPECT_EQ(WorkerPool::scratch(), nullptr);
  EXPECT_FALSE(WorkerPool({.threads = 1}).TryRunHere([] {}));
}

TEST(WorkerPool, RefusesWorkThatWouldWaitPastItsPatience) {
  constexpr WorkerPool::Seconds kNone(0);
  std::latch started(1);
  std::latch release(1);
  WorkerPool pool({.threads = 1});
  EXPECT_TRUE(
      pool.TrySubmit([] { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }, kNone));
  pool.Continue([&] {
    started.count_down();
    release.wait();
  });
  started.wait();
  EXPECT_TRUE(pool.TrySubmit([] {}, kNone));  // It is next.
  EXPECT_FALSE(pool.TrySubmit([] {}, kNone));
  EXPECT_TRUE(pool.TrySubmit([] {}, std::chrono::hours(1)));
  const WorkerPool::Stats stats = pool.stats();
  EXPECT_EQ(std::tuple(stats.queued, stats.running, stats.refused), std::tuple(2, 1, 1));
  release.count_down();
}

TEST(WorkerPool, ALightFlowPassesAHeavyOnesBacklog) {
  std::vector<Flow> order;
  std::latch started(1);
  std::latch release(1);
  {
    WorkerPool pool({.threads = 1, .queue_limit = 8});
    const auto submit = [&](Flow flow) {
      return pool.TrySubmit([&order, flow] { order.push_back(flow); }, WorkerPool::Seconds::max(),
                            flow);
    };
    pool.Continue(
        [&] {
          started.count_down();
          release.wait();
        },
        /*flow=*/1);
    started.wait();
    while (submit(1)) {
    }
    EXPECT_TRUE(submit(2));
    release.count_down();
  }
  EXPECT_THAT(order, testing::ElementsAre(2, 1, 1, 1, 1, 1, 1, 1));
}

TEST(WorkerPool, ASpareThreadServesOnlyAFlowWithNothingRunning) {
  std::latch started(1);
  std::latch release(1);
  std::latch served(1);
  WorkerPool pool({.threads = 1, .spare_threads = 2});
  pool.Continue(
      [&] {
        started.count_down();
        release.wait();
      },
      /*flow=*/1);
  started.wait();
  pool.Continue([] {}, /*flow=*/1);
  pool.Continue([&] { served.count_down(); }, /*flow=*/2);
  served.wait();
  EXPECT_EQ(pool.stats().queued, 1);
  release.count_down();
}

TEST(WorkerPool, LoopsInsideEveryWorkerVisitEachIndexOnce) {
  std::vector<std::vector<int>> visits(8, std::vector<int>(1000));
  {
    WorkerPool pool({.threads = 3});
    for (std::vector<int>& counts : visits) {
      pool.Continue([&] {
        Must(pool.ParallelFor(counts.size(), [&](size_t i) {
          ++counts[i];
          return absl::OkStatus();
        }));
      });
    }
  }
  EXPECT_THAT(visits, testing::Each(testing::Each(1)));
}

TEST(WorkerPool, IdleThreadsJoinALoopAndTheirErrorsAreReturned) {
  WorkerPool pool({.threads = 2});
  const std::thread::id caller = std::this_thread::get_id();
  std::latch all_inside(3);
  const absl::Status status = pool.ParallelFor(3, [&](size_t) {
    all_inside.arrive_and_wait();
    return std::this_thread::get_id() == caller ? absl::OkStatus() : absl::AbortedError("helper");
  });
  EXPECT_THAT(status, Fails(absl::StatusCode::kAborted, "helper"));
}

TEST(WorkerPool, AHelperLeavesALoopForAWaitingTask) {
  WorkerPool pool({.threads = 1});
  const std::thread::id caller = std::this_thread::get_id();
  std::latch task_ran(1);
  int helped = 0;
  int helped_before_task = 0;
  Must(pool.ParallelFor(100, [&](size_t) {
    if (std::this_thread::get_id() == caller) {
      task_ran.wait();
    } else if (++helped == 1) {
      pool.Continue([&] {
        helped_before_task = helped;
        task_ran.count_down();
      });
    }
    return absl::OkStatus();
  }));
  EXPECT_EQ(helped_before_task, 1);
}

}  // namespace
}  // namespace snapgraph
