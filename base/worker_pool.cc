#include "base/worker_pool.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

namespace snapgraph {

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
  for (size_t i = 0; i < options_.threads; ++i) threads_.emplace_back([this] { Work(); });
}

WorkerPool::~WorkerPool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    Wake(threads());
  }
  for (std::thread& thread : threads_) thread.join();
}

bool WorkerPool::TrySubmit(Task task, Seconds patience) {
  const std::lock_guard lock(mutex_);
  const auto ahead =
      static_cast<double>(queue_.size() + stats_.running) / static_cast<double>(threads()) - 1;
  if (queue_.size() >= options_.queue_limit || (ahead > 0 && ahead * usual_task_ > patience)) {
    ++stats_.refused;
    return false;
  }
  Enqueue(std::move(task));
  return true;
}

void WorkerPool::Continue(Task task) {
  const std::lock_guard lock(mutex_);
  Enqueue(std::move(task));
}

// Requires mutex_: once the task has run, its owner is free to destroy the pool.
void WorkerPool::Enqueue(Task task) {
  queue_.push_back({std::move(task), std::chrono::steady_clock::now()});
  tasks_waiting_.store(true, std::memory_order_relaxed);
  Wake(1);
}

// Requires mutex_.
void WorkerPool::Wake(size_t threads) {
  for (; threads > 0 && !sleepers_.empty(); --threads) {
    sleepers_.back()->notify_one();
    sleepers_.pop_back();
  }
}

WorkerPool::Stats WorkerPool::stats() const {
  const std::lock_guard lock(mutex_);
  Stats stats = stats_;
  stats.queued = queue_.size();
  return stats;
}

void WorkerPool::RunNext(std::unique_lock<std::mutex>& lock) {
  auto [task, since] = std::move(queue_.front());
  queue_.pop_front();
  tasks_waiting_.store(!queue_.empty(), std::memory_order_relaxed);
  const auto start = std::chrono::steady_clock::now();
  const double wait = Seconds(start - since).count();
  ++stats_.waits[std::ranges::lower_bound(kWaitBounds, wait) - kWaitBounds.begin()];
  stats_.wait_seconds += wait;
  ++stats_.running;
  lock.unlock();
  task();
  task = nullptr;  // Its captures may do work as they die.
  const Seconds took = std::chrono::steady_clock::now() - start;
  lock.lock();
  --stats_.running;
  stats_.run_seconds += took.count();
  usual_task_ += (took - usual_task_) / 32;
}

absl::Status WorkerPool::ParallelFor(size_t count, absl::FunctionRef<absl::Status(size_t)> body) {
  if (count <= 1) return count == 0 ? absl::OkStatus() : body(0);
  Loop loop(count, body);
  std::unique_lock lock(mutex_);
  loops_.push_back(&loop);
  Wake(count - 1);
  lock.unlock();

  absl::Status status = loop.Run(/*stop=*/false);

  lock.lock();
  std::erase(loops_, &loop);
  helper_left_.wait(lock, [&] { return loop.helpers == 0; });
  status.Update(loop.status);
  return status;
}

WorkerPool::Loop* WorkerPool::OpenLoop() const {
  for (Loop* loop : loops_) {
    if (loop->next.load(std::memory_order_relaxed) < loop->count) return loop;
  }
  return nullptr;
}

void WorkerPool::Work() {
  pthread_setname_np(pthread_self(), options_.name.c_str());
  if (options_.niceness != 0) {
    // On Linux the nice value belongs to the thread.
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + options_.niceness);
  }
  std::condition_variable woken;
  std::unique_lock lock(mutex_);
  while (true) {
    if (!queue_.empty()) {
      RunNext(lock);
    } else if (Loop* loop = OpenLoop()) {
      ++loop->helpers;
      lock.unlock();
      const absl::Status status = loop->Run(tasks_waiting_);
      lock.lock();
      loop->status.Update(status);
      if (--loop->helpers == 0) helper_left_.notify_all();
    } else if (stopping_) {
      return;
    } else {
      sleepers_.push_back(&woken);
      woken.wait(lock);
      std::erase(sleepers_, &woken);  // In case it woke by itself.
    }
  }
}

}  // namespace snapgraph
