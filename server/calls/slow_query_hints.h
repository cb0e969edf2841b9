#ifndef SNAPGRAPH_SERVER_CALLS_SLOW_QUERY_HINTS_H_
#define SNAPGRAPH_SERVER_CALLS_SLOW_QUERY_HINTS_H_

#include <array>
#include <atomic>
#include <cstdint>

namespace snapgraph {

// Remembers the kinds of query whose last two runs were slow, so that the next does not waste a
// time slice on finding that out. A kind is a hash, and may evict another from its slot.
// Thread-safe.
class SlowQueryHints {
 public:
  bool IsSlow(uint64_t kind) const { return slots_[kind % kSlots] == (kind | kTwice); }

  void Record(uint64_t kind, bool was_slow) {
    std::atomic<uint64_t>& slot = slots_[kind % kSlots];
    const bool is_listed = (slot | kTwice) == (kind | kTwice);
    if (was_slow) {
      slot = is_listed ? kind | kTwice : kind & ~kTwice;
    } else if (is_listed) {
      slot = 0;
    }
  }

 private:
  static constexpr uint64_t kSlots = 4096;
  static constexpr uint64_t kTwice =
      1;  // A flag in the kind's lowest bit, which the slot's index implies.

  std::array<std::atomic<uint64_t>, kSlots> slots_{};
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_CALLS_SLOW_QUERY_HINTS_H_
