#include "base/worker_pool.h"

#include <pthread.h>

#include <algorithm>
#include <utility>

#include "base/fair_share.h"
#include "base/machine.h"

namespace snapgraph {

namespace {

thread_local const WorkerPool* pool_of_this_thread = nullptr;
thread_local void* scratch_of_this_thread = nullptr;

}  // namespace

struct WorkerPool::Loop {
  Loop(size_t iterations, absl::FunctionRef<absl::Status(size_t)> function)
      : count(iterations), body(function) {}

  // Takes iterations until none is left, one fails or `stop` is set.
  absl::Status Run(const std::atomic<bool>& stop) {
    while (!stop.load(std::memory_order_relaxed)) {
      const size_t index = next.fetch_add(1, std::memory_order_relaxed);
      if (index >= count) break;
      if (absl::Status result = body(index); !result.ok()) {
        next.store(count, std::memory_order_relaxed);
        return result;
      }
    }
    return absl::OkStatus();
  }

  const size_t count;
  const absl::FunctionRef<absl::Status(size_t)> body;
  std::atomic<size_t> next = 0;
  size_t helpers = 0;   // Guarded by the pool's mutex.
  absl::Status status;  // Likewise.
};

WorkerPool::WorkerPool(Options options) : options_(std::move(options)) {
  for (size_t i = 0; i < options_.threads + options_.spare_threads; ++i)
    threads_.emplace_back([this] { Work(); });
}

WorkerPool::~WorkerPool() {
  {
    std::unique_lock lock(mutex_);
    helper_left_.wait(lock, [&] { return guests_ == 0; });
    stopping_ = true;
    Wake(threads_.size());
  }
  for (std::thread& thread : threads_) thread.join();
}

bool WorkerPool::TrySubmit(Task task, Seconds patience, Flow flow) {
  const std::lock_guard lock(mutex_);
  const size_t before = queue_.Ahead(flow) + stats_.running;
  const double rounds = static_cast<double>(before) / static_cast<double>(threads()) - 1;
  const bool gets_spare = queue_.IsIdle(flow) && options_.spare_threads > 0 && !sleepers_.empty();
  if (!HasFairShare(queue_.Waiting(flow), queue_.size(), options_.queue_limit) ||
      (!gets_spare && rounds > 0 && rounds * usual_task_ > patience)) {
    ++stats_.refused;
    return false;
  }
  Enqueue(std::move(task), flow);
  return true;
}

bool WorkerPool::TryRunHere(absl::FunctionRef<void()> task) {
  std::unique_lock lock(mutex_);
  if (queue_.size() > 0 || busy() >= threads() || guests_ >= options_.guests) return false;
  ++guests_;
  Run(task, std::chrono::steady_clock::now(), lock);
  if (--guests_ == 0) helper_left_.notify_all();
  if (queue_.size() > 0 || timed_sleepers_ == 0) Wake(1);
  return true;
}

void WorkerPool::Continue(Task task, Flow flow) {
  const std::lock_guard lock(mutex_);
  Enqueue(std::move(task), flow);
}

// Requires mutex_: once the task has run, its owner is free to destroy the pool.
void WorkerPool::Enqueue(Task task, Flow flow) {
  queue_.Push({std::move(task), flow, std::chrono::steady_clock::now()});
  UpdateHelpersMustLeave();
  Wake(1);
}

// Requires mutex_.
void WorkerPool::UpdateHelpersMustLeave() {
  helpers_must_leave_.store(queue_.size() > 0 || busy() > threads(), std::memory_order_relaxed);
}

// Requires mutex_.
void WorkerPool::Wake(size_t threads) {
  for (; threads > 0 && !sleepers_.empty(); --threads) {
    sleepers_.back()->notify_one();
    sleepers_.pop_back();
  }
}

bool WorkerPool::OwnsThisThread() const { return pool_of_this_thread == this; }

void* WorkerPool::scratch() { return scratch_of_this_thread; }

WorkerPool::Stats WorkerPool::stats() const {
  const std::lock_guard lock(mutex_);
  Stats stats = stats_;
  stats.queued = queue_.size();
  return stats;
}

// Unlocks meanwhile. It takes the scratch that is likeliest to be in this core's cache.
void WorkerPool::RunWithScratch(absl::FunctionRef<void()> work,
                                std::unique_lock<std::mutex>& lock) {
  const std::thread::id self = std::this_thread::get_id();
  std::shared_ptr<void> memory;
  if (!scratches_.empty()) {
    auto best = std::ranges::find(scratches_, self, &Scratch::last_user);
    if (best == scratches_.end()) --best;
    memory = std::move(best->memory);
    scratches_.erase(best);
  }
  lock.unlock();
  if (!memory && options_.new_scratch) memory = options_.new_scratch();
  void* const outer = std::exchange(scratch_of_this_thread, memory.get());
  work();
  scratch_of_this_thread = outer;
  lock.lock();
  if (memory) scratches_.push_back({std::move(memory), self, std::chrono::steady_clock::now()});
}

WorkerPool::Seconds WorkerPool::Run(absl::FunctionRef<void()> task,
                                    std::chrono::steady_clock::time_point since,
                                    std::unique_lock<std::mutex>& lock) {
  const auto start = std::chrono::steady_clock::now();
  const double wait = Seconds(start - since).count();
  ++stats_.waits[std::ranges::lower_bound(kWaitBounds, wait) - kWaitBounds.begin()];
  stats_.wait_seconds += wait;
  ++stats_.running;
  UpdateHelpersMustLeave();
  RunWithScratch(task, lock);
  const Seconds took = std::chrono::steady_clock::now() - start;
  --stats_.running;
  UpdateHelpersMustLeave();
  stats_.run_seconds += took.count();
  usual_task_ += (took - usual_task_) / 32;
  return took;
}

absl::Status WorkerPool::ParallelFor(size_t count, absl::FunctionRef<absl::Status(size_t)> body) {
  if (count <= 1) return count == 0 ? absl::OkStatus() : body(0);
  Loop loop(count, body);
  std::unique_lock lock(mutex_);
  loops_.push_back(&loop);
  Wake(std::min(count - 1, threads() - std::min(busy(), threads())));
  lock.unlock();

  absl::Status status = loop.Run(/*stop=*/false);

  lock.lock();
  std::erase(loops_, &loop);
  helper_left_.wait(lock, [&] { return loop.helpers == 0; });
  status.Update(loop.status);
  return status;
}

WorkerPool::Loop* WorkerPool::OpenLoop() const {
  if (busy() >= threads()) return nullptr;
  for (Loop* loop : loops_) {
    if (loop->next.load(std::memory_order_relaxed) < loop->count) return loop;
  }
  return nullptr;
}

void WorkerPool::Help(Loop& loop, std::unique_lock<std::mutex>& lock) {
  ++loop.helpers;
  ++helpers_;
  absl::Status status;
  RunWithScratch([&] { status = loop.Run(helpers_must_leave_); }, lock);
  --helpers_;
  UpdateHelpersMustLeave();
  loop.status.Update(status);
  if (--loop.helpers == 0) helper_left_.notify_all();
}

void WorkerPool::Sleep(std::condition_variable& woken, std::unique_lock<std::mutex>& lock) {
  constexpr std::chrono::seconds kIdleAfter(3);
  sleepers_.push_back(&woken);
  if (scratches_.empty()) {
    woken.wait(lock);
  } else {
    ++timed_sleepers_;
    woken.wait_until(lock, scratches_.front().last_used + kIdleAfter);
    --timed_sleepers_;
  }
  std::erase(sleepers_, &woken);  // In case it woke by itself.
  if (scratches_.empty() ||
      std::chrono::steady_clock::now() < scratches_.front().last_used + kIdleAfter)
    return;
  std::shared_ptr<void> idle = std::move(scratches_.front().memory);
  scratches_.erase(scratches_.begin());
  lock.unlock();
  idle.reset();
  lock.lock();
}

void WorkerPool::Work() {
  pthread_setname_np(pthread_self(), options_.name.c_str());
  LowerThreadPriority(options_.niceness);
  pool_of_this_thread = this;
  std::condition_variable woken;
  std::unique_lock lock(mutex_);
  while (true) {
    if (std::optional<FairQueue::Entry> entry = queue_.Pop(busy() >= threads())) {
      // The task's captures may do work as they die.
      const auto run = [&task = entry->task] { std::exchange(task, nullptr)(); };
      queue_.Finish(entry->flow, Run(run, entry->since, lock));
    } else if (Loop* loop = OpenLoop()) {
      Help(*loop, lock);
    } else if (stopping_) {
      return;
    } else {
      Sleep(woken, lock);
    }
  }
}

}  // namespace snapgraph
