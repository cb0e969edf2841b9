#ifndef SNAPGRAPH_SERVER_ENGINE_MEMORY_BUDGET_H_
#define SNAPGRAPH_SERVER_ENGINE_MEMORY_BUDGET_H_

#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>

#include "base/cancellation.h"
#include "base/status.h"

namespace snapgraph {

// Only a job waits. A call that did would hold a thread that the memory's owner may need.
enum class IfBusy { kFail, kWait };

// The memory that heavy work may use together, by its own estimates. Thread-safe.
class MemoryBudget {
 public:
  // Gives its bytes back when its last copy goes, which must be before the budget does.
  using Lease = std::shared_ptr<void>;

  explicit MemoryBudget(uint64_t bytes) : total_(bytes), free_(bytes) {}

  // RESOURCE_EXHAUSTED, with both figures, if this much could never be granted.
  absl::Status CheckFits(uint64_t bytes) const;

  uint64_t used() const;

  // With kFail, UNAVAILABLE while other work holds too much.
  absl::StatusOr<Lease> Take(uint64_t bytes, IfBusy if_busy, const Cancellation& cancellation);

 private:
  const uint64_t total_;
  mutable std::mutex mutex_;
  std::condition_variable returned_;
  uint64_t free_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_ENGINE_MEMORY_BUDGET_H_
