#ifndef SNAPGRAPH_SERVER_CALLS_QUERY_HINTS_H_
#define SNAPGRAPH_SERVER_CALLS_QUERY_HINTS_H_

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

namespace snapgraph {

// Remembers what each kind of query has lately cost. A kind is a hash, and may evict another from
// its slot. Thread-safe.
class QueryHints {
 public:
  // Whether its last two runs were slow, so that the next need not waste a time slice to find out.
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

  // Whether its last few runs were so short that the next is not worth a change of threads.
  bool IsCheap(uint64_t kind) const { return streaks_[kind % kSlots] == (kind | kFullStreak); }

  void RecordCheap(uint64_t kind, bool was_cheap) {
    std::atomic<uint64_t>& slot = streaks_[kind % kSlots];
    const uint64_t before = slot;
    const uint64_t streak =
        (before | kFullStreak) == (kind | kFullStreak) ? before & kFullStreak : 0;
    const uint64_t after =
        (kind & ~kFullStreak) | (was_cheap ? std::min(streak + 1, kFullStreak) : 0);
    if (after != before) slot = after;
  }

 private:
  static constexpr uint64_t kSlots = 4096;
  // These lie in the kind's lowest bits, which the slot's index implies.
  static constexpr uint64_t kTwice = 1;
  static constexpr uint64_t kFullStreak = 7;

  std::array<std::atomic<uint64_t>, kSlots> slots_{};
  std::array<std::atomic<uint64_t>, kSlots> streaks_{};
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_CALLS_QUERY_HINTS_H_
