#ifndef SNAPGRAPH_BASE_WORK_CONTEXT_H_
#define SNAPGRAPH_BASE_WORK_CONTEXT_H_

#include <atomic>

#include "base/cancellation.h"
#include "base/worker_pool.h"

namespace snapgraph {

// What a long computation runs in: threads to borrow, a reason to stop, and a place to say how far
// it has come. Cheap to copy, and thread-safe.
struct WorkContext {
  // For the stage of this work from one share of it to another.
  WorkContext Stage(double from, double to) const {
    return {pool, cancellation, progress, begin + from * length, (to - from) * length};
  }

  // Reports that this share of the stage is done, and checks the cancellation.
  absl::Status Reach(double share) const {
    if (progress != nullptr) {
      const double now = begin + share * length;
      for (double before = progress->load();
           before < now && !progress->compare_exchange_weak(before, now);) {
      }
    }
    return cancellation.Check();
  }

  WorkerPool& pool;
  const Cancellation& cancellation;
  std::atomic<double>* progress = nullptr;  // Rises from 0 to 1.
  double begin = 0;
  double length = 1;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_WORK_CONTEXT_H_
