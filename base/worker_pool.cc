#include "base/worker_pool.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <limits>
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
  }
  work_arrived_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

bool WorkerPool::TrySubmit(Task task) { return Enqueue(std::move(task), options_.queue_limit); }

void WorkerPool::Continue(Task task) {
  Enqueue(std::move(task), std::numeric_limits<size_t>::max());
}

bool WorkerPool::Enqueue(Task task, size_t limit) {
  const std::lock_guard lock(mutex_);
  if (queue_.size() >= limit) return false;
  queue_.push_back(std::move(task));
  tasks_waiting_.store(true, std::memory_order_relaxed);
  // Under the lock: once the task has run, its owner is free to destroy the pool.
  work_arrived_.notify_one();
  return true;
}

absl::Status WorkerPool::ParallelFor(size_t count, absl::FunctionRef<absl::Status(size_t)> body) {
  if (count == 1) return body(0);
  Loop loop(count, body);
  std::unique_lock lock(mutex_);
  loops_.push_back(&loop);
  lock.unlock();
  work_arrived_.notify_all();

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
  std::unique_lock lock(mutex_);
  while (true) {
    if (!queue_.empty()) {
      Task task = std::move(queue_.front());
      queue_.pop_front();
      tasks_waiting_.store(!queue_.empty(), std::memory_order_relaxed);
      lock.unlock();
      task();
      task = nullptr;  // Its captures may do work as they die.
      lock.lock();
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
      work_arrived_.wait(lock);
    }
  }
}

}  // namespace snapgraph
