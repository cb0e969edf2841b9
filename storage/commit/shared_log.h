#ifndef SNAPGRAPH_STORAGE_COMMIT_SHARED_LOG_H_
#define SNAPGRAPH_STORAGE_COMMIT_SHARED_LOG_H_

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/cancellation.h"
#include "storage/cluster.pb.h"
#include "storage/commit/apply.h"

namespace snapgraph {

inline constexpr size_t kEntriesPerRecord = 1024;

// An entry's position in its graph, from its record's in the log and its place in that record.
inline uint64_t EntryPosition(uint64_t record, size_t index = 0) {
  return record * kEntriesPerRecord + index;
}

// What an entry did to its graph.
struct Committed {
  Receipt receipt;
  // These are not set for a batch, and are null where there is no graph or column.
  std::shared_ptr<const GraphRecord> before;
  std::shared_ptr<const GraphRecord> after;
  std::shared_ptr<const NodeColumn> column;  // The one published or dropped, without its rows.
};

// The log that orders the entries of several stores. Each method returns once this store has
// applied what it appended, so the caller must hold no graph's lock. An error with the reason
// kUnconfirmed leaves open whether it will be applied. Thread-safe.
class SharedLog {
 public:
  virtual ~SharedLog() = default;

  virtual uint64_t revision_floor() const = 0;

  // One that no store of the cluster has used.
  virtual absl::StatusOr<GenerationId> NewGeneration(const Cancellation& cancellation) = 0;

  // It may move from the entries.
  virtual std::vector<absl::StatusOr<Receipt>> AppendBatches(
      std::span<records::LogEntry> entries) = 0;

  // Sends any build to the other stores, calls `finish`, and then appends the entry.
  virtual absl::StatusOr<Committed> Append(StagedEntry& staged,
                                           absl::FunctionRef<absl::Status()> finish,
                                           const Cancellation& cancellation) = 0;

  // Whether an earlier attempt of the current call has appended an entry like this.
  virtual bool IsRepeat(const records::LogEntry& entry) const = 0;

  virtual absl::Status KeepSignature(records::LogRecord::KeepSignature signature) = 0;
};

// Names the client's call that this thread works for. Of the entries that attempts of one call
// append, on any servers, only the first is applied. Batches have request ids instead.
class CallScope {
 public:
  explicit CallScope(uint64_t id) : outer_(std::exchange(Current(), id)) {}
  CallScope(const CallScope&) = delete;
  ~CallScope() { Current() = outer_; }

  static uint64_t id() { return Current(); }  // 0 for none.

 private:
  static uint64_t& Current() {
    thread_local uint64_t id = 0;
    return id;
  }

  const uint64_t outer_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_SHARED_LOG_H_
