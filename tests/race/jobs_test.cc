#include "server/runtime/jobs.h"

#include <thread>

#include "tests/support/memory_database.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

using Code = absl::StatusCode;

absl::StatusOr<std::string> Quick(const WorkContext& /*context*/) { return "result"; }

absl::StatusOr<std::string> Endless(const WorkContext& context) {
  while (true) {
    SG_RETURN_IF_ERROR(context.Stage(0.2, 0.6).Reach(0.75));
    std::this_thread::yield();
  }
}

struct Runner {
  explicit Runner(JobLog& log) : jobs(log, pool) { Must(jobs.Load()); }
  ~Runner() { jobs.Stop(); }

  uint64_t Start(Jobs::Body body) {
    return Must(jobs.Start({.kind = "test", .graph = "g"}, std::move(body))).record.id;
  }

  JobRecord::End Await(uint64_t id) const {
    while (!Must(jobs.Get(id)).record.end) std::this_thread::yield();
    return *Must(jobs.Get(id)).record.end;
  }

  Jobs jobs;
  WorkerPool pool{{.threads = 2}};
};

class JobsTest : public testing::Test {
 protected:
  MemoryDatabase database_;
  JobLog log_{database_};
};

TEST_F(JobsTest, RunInOrderShowProgressAndCanBeCancelled) {
  Runner runner(log_);
  const uint64_t running = runner.Start(Endless);
  const uint64_t cancelled = runner.Start(Endless);
  const uint64_t last = runner.Start(Quick);
  while (Must(runner.jobs.Get(running)).progress == 0) std::this_thread::yield();
  EXPECT_DOUBLE_EQ(Must(runner.jobs.Get(running)).progress, 0.5);
  EXPECT_FALSE(Must(runner.jobs.Get(last)).started);

  EXPECT_THAT(Must(runner.jobs.Cancel(cancelled)).record.end->status, Fails(Code::kCancelled));
  Must(runner.jobs.Cancel(running));
  EXPECT_THAT(runner.Await(running).status, Fails(Code::kCancelled));
  EXPECT_EQ(runner.Await(last).result, "result");
  EXPECT_TRUE(Must(runner.jobs.Cancel(last)).record.end->status.ok());
  EXPECT_THAT(runner.jobs.Get(99).status(), Fails(Code::kNotFound));
}

TEST_F(JobsTest, ARestartKeepsResultsAndLeavesNoneRunning) {
  {
    Runner runner(log_);
    runner.Await(runner.Start(Quick));
    runner.Start(Endless);
    runner.Start(Quick);
  }
  Runner runner(log_);
  EXPECT_EQ(runner.Await(1).result, "result");
  for (const uint64_t id : {2, 3}) EXPECT_THAT(runner.Await(id).status, Fails(Code::kAborted));
  EXPECT_EQ(runner.Start(Quick), 4);
}

TEST_F(JobsTest, OnlyEndedJobsAreForgotten) {
  Runner runner(log_);
  runner.Await(runner.Start(Quick));
  for (size_t i = 0; i < Jobs::kKept; ++i) runner.Start(Endless);
  EXPECT_THAT(runner.jobs.Get(1).status(), Fails(Code::kNotFound));
  EXPECT_EQ(Must(log_.Load()).size(), Jobs::kKept);
  EXPECT_THAT(runner.jobs.Start({}, Quick).status(), Fails(Code::kUnavailable));
  const std::vector<Jobs::State> page = runner.jobs.List(4, 10);
  ASSERT_EQ(page.size(), 2);
  EXPECT_EQ(page[0].record.id, 3);
}

}  // namespace
}  // namespace snapgraph
