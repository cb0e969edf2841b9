#include "base/worker_pool.h"

#include <pthread.h>

#include <algorithm>
#include <utility>

#include "base/fair_share.h"
#include "base/machine.h"

namespace snapgraph {

namespace {

thread_local const WorkerPool* pool_of_this_thread = nullptr;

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
    const std::lock_guard lock(mutex_);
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

WorkerPool::Stats WorkerPool::stats() const {
  const std::lock_guard lock(mutex_);
  Stats stats = stats_;
  stats.queued = queue_.size();
  return stats;
}

void WorkerPool::Run(FairQueue::Entry entry, std::unique_lock<std::mutex>& lock) {
  auto& [task, flow, since] = entry;
  const auto start = std::chrono::steady_clock::now();
  const double wait = Seconds(start - since).count();
  ++stats_.waits[std::ranges::lower_bound(kWaitBounds, wait) - kWaitBounds.begin()];
  stats_.wait_seconds += wait;
  ++stats_.running;
  UpdateHelpersMustLeave();
  lock.unlock();
  task();
  task = nullptr;  // Its captures may do work as they die.
  const Seconds took = std::chrono::steady_clock::now() - start;
  lock.lock();
  --stats_.running;
  queue_.Finish(flow, took);
  UpdateHelpersMustLeave();
  stats_.run_seconds += took.count();
  usual_task_ += (took - usual_task_) / 32;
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
  lock.unlock();
  const absl::Status status = loop.Run(helpers_must_leave_);
  lock.lock();
  --helpers_;
  UpdateHelpersMustLeave();
  loop.status.Update(status);
  if (--loop.helpers == 0) helper_left_.notify_all();
}

void WorkerPool::Work() {
  pthread_setname_np(pthread_self(), options_.name.c_str());
  LowerThreadPriority(options_.niceness);
  pool_of_this_thread = this;
  if (options_.reset_thread) options_.reset_thread();
  constexpr std::chrono::seconds kIdleAfter(3);
  std::condition_variable woken;
  bool has_worked = false;  // Since the last reset.
  std::unique_lock lock(mutex_);
  while (true) {
    if (std::optional<FairQueue::Entry> entry = queue_.Pop(busy() >= threads())) {
      Run(*std::move(entry), lock);
      has_worked = true;
    } else if (Loop* loop = OpenLoop()) {
      Help(*loop, lock);
      has_worked = true;
    } else if (stopping_) {
      return;
    } else if (!has_worked || !options_.reset_thread) {
      sleepers_.push_back(&woken);
      woken.wait(lock);
      std::erase(sleepers_, &woken);  // In case it woke by itself.
    } else {
      sleepers_.push_back(&woken);
      const std::cv_status outcome = woken.wait_for(lock, kIdleAfter);
      if (std::erase(sleepers_, &woken) == 0 || outcome != std::cv_status::timeout) continue;
      has_worked = false;
      lock.unlock();
      options_.reset_thread();
      lock.lock();
    }
  }
}

}  // namespace snapgraph
