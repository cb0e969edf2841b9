#ifndef SNAPGRAPH_BASE_WORKER_POOL_H_
#define SNAPGRAPH_BASE_WORKER_POOL_H_

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "base/fair_queue.h"

namespace snapgraph {

// A fixed set of threads behind a bounded fair queue. Thread-safe.
class WorkerPool {
 public:
  using Task = std::function<void()>;

  struct Options {
    std::string name = "worker";  // Names the threads; at most 15 characters.
    size_t threads = 1;
    size_t queue_limit = 1024;
    int niceness = 0;  // Added to the threads' nice value.
    // Beyond `threads`, for flows that have no task running. With them, one flow's long tasks do
    // not hold up another's short ones.
    size_t spare_threads = 0;
    // Makes working memory, which tasks reuse one at a time. It is freed after a few idle seconds.
    std::function<std::shared_ptr<void>()> new_scratch;
    size_t guests = 0;  // How many of the running tasks may be those of TryRunHere().
  };

  using Seconds = std::chrono::duration<double>;

  static constexpr std::array kWaitBounds = {0.0001, 0.001, 0.01, 0.03, 0.1,
                                             0.3,    1.0,   3.0,  10.0, 60.0};

  struct Stats {
    size_t queued = 0;
    size_t running = 0;
    uint64_t refused = 0;
    double run_seconds = 0;
    double wait_seconds = 0;
    std::array<uint64_t, kWaitBounds.size() + 1> waits{};  // By the first bound that they keep to.
  };

  explicit WorkerPool(Options options);

  // Runs the tasks still queued, then joins the threads.
  ~WorkerPool();

  // Queues new work. Returns false at once if the flow has used up its share of the queue, or if at
  // the pace of recent tasks this one would wait for longer than `patience`.
  [[nodiscard]] bool TrySubmit(Task task, Seconds patience = Seconds::max(), Flow flow = 0);

  // Runs the task on the calling thread, which saves waking another, if it would have got one of
  // the pool's at once. Otherwise it returns false.
  [[nodiscard]] bool TryRunHere(absl::FunctionRef<void()> task);

  // Queues the next step of work that was already admitted, whatever the queue's length.
  void Continue(Task task, Flow flow = 0);

  // Calls body(0) to body(count - 1), in any order, and returns when all have ended. The calling
  // thread does the work, and the pool's threads join in only while no task is waiting, so a loop
  // neither deadlocks inside a task nor delays the tasks behind it. After a call fails, the rest
  // may be skipped; that error is returned.
  absl::Status ParallelFor(size_t count, absl::FunctionRef<absl::Status(size_t)> body);

  bool OwnsThisThread() const;

  // That of the task which is running on this thread, or null.
  static void* scratch();

  Stats stats() const;
  size_t threads() const { return options_.threads; }
  const std::string& name() const { return options_.name; }

 private:
  struct Loop;

  struct Scratch {
    std::shared_ptr<void> memory;
    std::thread::id last_user;
    std::chrono::steady_clock::time_point last_used;
  };

  size_t busy() const { return stats_.running + helpers_; }
  void Enqueue(Task task, Flow flow);
  void UpdateHelpersMustLeave();
  void Wake(size_t threads);
  void RunWithScratch(absl::FunctionRef<void()> work, std::unique_lock<std::mutex>& lock);
  Seconds Run(absl::FunctionRef<void()> task, std::chrono::steady_clock::time_point since,
              std::unique_lock<std::mutex>& lock);
  void Sleep(std::condition_variable& woken, std::unique_lock<std::mutex>& lock);
  void Help(Loop& loop, std::unique_lock<std::mutex>& lock);
  void Work();
  Loop* OpenLoop() const;

  const Options options_;
  mutable std::mutex mutex_;
  std::vector<std::condition_variable*>
      sleepers_;  // The last to sleep, whose cache is warm, wakes first.
  std::condition_variable helper_left_;
  FairQueue queue_;
  size_t helpers_ = 0;  // Threads that have joined a loop.
  size_t guests_ = 0;
  std::vector<Scratch> scratches_;  // The unused ones, from the longest idle on.
  size_t timed_sleepers_ = 0;       // Those that will wake to free them.
  Stats stats_;
  Seconds usual_task_{0};                         // A moving average.
  std::atomic<bool> helpers_must_leave_ = false;  // Read without the lock.
  std::vector<Loop*> loops_;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_WORKER_POOL_H_
