// The memory of node queries.

#ifndef SNAPGRAPH_SERVER_RUNTIME_QUERY_MEMORY_H_
#define SNAPGRAPH_SERVER_RUNTIME_QUERY_MEMORY_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "algorithms/pagerank/push_scratch.h"
#include "base/memory_budget.h"
#include "base/status.h"
#include "base/worker_pool.h"

namespace snapgraph {

// A query with the default options stays below these, so it runs while large work is refused. An
// answer's bound is the lower, because every open stream may hold one.
inline constexpr uint64_t kSmallQueryBytes = uint64_t{32} << 20;
inline constexpr uint64_t kSmallAnswerBytes = uint64_t{64} << 10;

// For WorkerPool::Options. The budget must outlive the pool.
inline std::shared_ptr<void> NewPushScratch(MemoryBudget& budget, uint64_t small_bytes) {
  return std::make_shared<PushScratch>(
      PushScratch{.memory = MemoryReservation(&budget, small_bytes),
                  .dense_memory = MemoryReservation(&budget)});
}

// Lends the running task's scratch, or outside a pool the thread's, for one push and its result.
class ScratchLease {
 public:
  ScratchLease() = default;
  ScratchLease(const ScratchLease&) = delete;
  ~ScratchLease() { (**this).Trim(); }

  PushScratch& operator*() const {
    if (void* const pooled = WorkerPool::scratch()) return *static_cast<PushScratch*>(pooled);
    thread_local PushScratch own;
    return own;
  }
};

// As ParallelFor(), for steps that each take a push's memory and may be repeated. Steps that are
// short of it together may fit alone, so the rest then run one at a time.
inline absl::Status PushEach(WorkerPool& pool, size_t count,
                             absl::FunctionRef<absl::Status(size_t)> step) {
  std::vector<uint8_t> is_done(count);
  absl::Status status = pool.ParallelFor(count, [&](size_t i) -> absl::Status {
    SG_RETURN_IF_ERROR(step(i));
    is_done[i] = 1;
    return absl::OkStatus();
  });
  if (!absl::IsUnavailable(status) || count == 1) return status;
  for (size_t i = 0; i < count; ++i) {
    if (is_done[i] == 0) SG_RETURN_IF_ERROR(step(i));
  }
  return absl::OkStatus();
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RUNTIME_QUERY_MEMORY_H_
