#ifndef SNAPGRAPH_STORAGE_BUFFER_WRITE_BUFFER_H_
#define SNAPGRAPH_STORAGE_BUFFER_WRITE_BUFFER_H_

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/container/btree_set.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "base/memory_budget.h"
#include "storage/buffer/edit_log.h"
#include "storage/kv/database.h"

namespace snapgraph {

// What a commit changes beside rows.
struct ValueChanges {
  std::vector<Database::Change> values;  // A later one of the same key wins.
  std::vector<uint32_t> degree_blocks;   // Those whose nodes or flags changed. May hold duplicates.
  std::vector<std::pair<NodeId, uint64_t>> removed_hashes;  // Of each removed node, in order.
};

// What a log entry counts toward a buffer's size. Even a tiny one takes time to replay and to
// delete.
inline uint64_t LogBytes(std::string_view entry) { return entry.size() + 256; }

// The effects of a graph's log entries that are not yet written back. Like RocksDB's memtable it
// keeps every version, so each revision reads its own. Only the holder of the graph's lock changes
// it, and any thread may call Find() or walk the edits.
class WriteBuffer {
 public:
  using Value = std::optional<std::string>;  // Absent for a deletion.

  WriteBuffer() = default;
  WriteBuffer(const WriteBuffer&) = delete;
  ~WriteBuffer() { total_bytes_ -= counted_bytes_; }

  // What all of the process's buffers take, also those that only old snapshots still hold.
  static uint64_t total_bytes() { return total_bytes_; }

  EditLog& edits() { return edits_; }
  const EditLog& edits() const { return edits_; }

  // `log_bytes` count toward bytes(), so that the limit on those also bounds a replay.
  void Add(ValueChanges changes, uint64_t revision, uint64_t log_bytes);

  // Holds a large commit's share of the memory budget until the buffer goes.
  void Keep(MemoryReservation memory) { reservations_.push_back(std::move(memory)); }

  // The key's last change up to `revision`, if it has one.
  std::optional<Value> Find(Family family, std::string_view key, uint64_t revision) const;

  // Nothing may be added during these four.
  void ForEachLatest(absl::FunctionRef<void(Family, const std::string&, const Value&)> visit) const;
  const absl::btree_set<uint32_t>& degree_blocks() const { return degree_blocks_; }
  // The key hash of the first node with this id that was removed, if any was.
  std::optional<uint64_t> RemovedHash(NodeId id) const;
  uint64_t bytes() const { return sizeof(WriteBuffer) + edits_.bytes() + other_bytes_; }

 private:
  struct Version {
    uint64_t revision = 0;
    Value value;
  };

  using Values = absl::flat_hash_map<std::string, absl::InlinedVector<Version, 1>>;

  static inline std::atomic<uint64_t> total_bytes_ = 0;

  EditLog edits_;
  mutable std::mutex mutex_;
  absl::btree_map<Family, Values> values_;  // Guarded by mutex_.
  absl::btree_set<uint32_t> degree_blocks_;
  absl::flat_hash_map<NodeId, uint64_t> removed_hashes_;
  uint64_t other_bytes_ = 0;
  uint64_t counted_bytes_ = 0;  // Its part of total_bytes_.
  std::vector<MemoryReservation> reservations_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BUFFER_WRITE_BUFFER_H_
