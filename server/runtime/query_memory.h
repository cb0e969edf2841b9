// The memory of node queries.

#ifndef SNAPGRAPH_SERVER_RUNTIME_QUERY_MEMORY_H_
#define SNAPGRAPH_SERVER_RUNTIME_QUERY_MEMORY_H_

#include <cstdint>

#include "algorithms/pagerank/push_scratch.h"
#include "base/memory_budget.h"

namespace snapgraph {

// A query with the default options stays below these, so it runs while large work is refused. An
// answer's bound is the lower, because every open stream may hold one.
inline constexpr uint64_t kSmallQueryBytes = uint64_t{32} << 20;
inline constexpr uint64_t kSmallAnswerBytes = uint64_t{64} << 10;

// Lends the calling thread's scratch, which all its requests reuse, for one push and its result.
class ScratchLease {
 public:
  ScratchLease() = default;
  ScratchLease(const ScratchLease&) = delete;
  ~ScratchLease() { scratch_.Trim(); }

  // Frees this thread's scratch, and counts the new one against a budget that outlives the thread.
  static void Reset(MemoryBudget& budget, uint64_t small_bytes) {
    scratch_ = {.memory = MemoryReservation(&budget, small_bytes),
                .dense_memory = MemoryReservation(&budget)};
  }

  PushScratch& operator*() const { return scratch_; }

 private:
  static inline thread_local PushScratch scratch_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RUNTIME_QUERY_MEMORY_H_
