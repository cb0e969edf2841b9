#ifndef SNAPGRAPH_SERVER_RUNTIME_IDLE_CACHE_H_
#define SNAPGRAPH_SERVER_RUNTIME_IDLE_CACHE_H_

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "absl/functional/function_ref.h"
#include "base/cancellation.h"
#include "base/status.h"

namespace snapgraph {

// Keeps what took long to make from a stored object, until that object is gone or nobody has asked
// for ten minutes. Thread-safe.
class IdleCache {
 public:
  using Value = std::shared_ptr<const void>;

  // Of callers that want the same value, one makes it and the others wait. A later `version`
  // replaces an earlier one. An error is not kept.
  absl::StatusOr<Value> Get(const std::shared_ptr<const void>& source, uint64_t version,
                            absl::FunctionRef<absl::StatusOr<Value>()> make,
                            const Cancellation& cancellation);

  // Call it every second at least.
  void Trim();

 private:
  using Clock = std::chrono::steady_clock;

  struct Entry {
    std::timed_mutex making;
    Value value;             // Guarded by `making`.
    uint64_t version = 0;    // Likewise.
    Clock::time_point used;  // Guarded by the cache's mutex.
  };

  std::mutex mutex_;
  std::map<std::weak_ptr<const void>, std::shared_ptr<Entry>, std::owner_less<>> entries_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RUNTIME_IDLE_CACHE_H_
