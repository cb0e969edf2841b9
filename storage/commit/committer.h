#ifndef SNAPGRAPH_STORAGE_COMMIT_COMMITTER_H_
#define SNAPGRAPH_STORAGE_COMMIT_COMMITTER_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "storage/buffer/write_back_thread.h"
#include "storage/columns/removal_watch.h"
#include "storage/commit/apply.h"
#include "storage/commit/catalog.h"
#include "storage/commit/shared_log.h"
#include "storage/local/signature_history.h"

namespace snapgraph {

using StoreClock = std::function<std::chrono::system_clock::time_point()>;

// The one way to change a graph: it applies log entries, makes them durable, and publishes the
// result.
//
// Batches become durable as entries in the graph's log, and their effects wait in its write buffer.
// Any other entry is written back at once, with all that the buffer holds. An entry is applied
// before it is written, so one that is refused is never logged. Thread-safe.
class Committer {
 public:
  struct Options {
    MemoryBudget* memory = nullptr;
    uint64_t revision_floor = 0;  // For new entries.
    StoreClock clock;
  };

  Committer(Database& database, Catalog& catalog, WriteBackThread& write_back,
            SignatureHistory& signatures, Options options)
      : database_(database),
        catalog_(catalog),
        write_back_(write_back),
        signatures_(signatures),
        options_(std::move(options)) {}

  // An entry with all but its change and its position. Only this reads the clock or draws an id.
  records::LogEntry NewEntry(std::string_view graph) const;

  // From now on entries go through this log, which must pass them to Follow(). Call it before any
  // other thread uses the committer.
  void ShareLog(SharedLog& log) { shared_log_ = &log; }
  SharedLog* shared_log() const { return shared_log_; }

  // For a build. With `receipts`, its other part goes there. Hold no graph's lock.
  absl::StatusOr<std::shared_ptr<Generation>> NewGeneration(
      Generations& generations, const Cancellation& cancellation,
      std::shared_ptr<Generation>* receipts = nullptr);

  // Commits new batches of one graph in order, with one sync, and returns an outcome for each. One
  // that fails leaves no trace and does not affect the others.
  std::vector<absl::StatusOr<Receipt>> SubmitBatches(std::span<records::LogEntry> entries);

  // Commits a new entry of any other kind. `finish` runs last before that, with the graph locked,
  // and may change the entry or refuse it.
  absl::StatusOr<Committed> Submit(StagedEntry& staged,
                                   absl::FunctionRef<absl::Status()> finish = absl::OkStatus,
                                   const Cancellation& cancellation = Cancellation());

  // These two apply entries of one graph that have their positions. Those up to the graph's own
  // are passed over as `repeated`. No memory budget refuses them, and after a local failure the
  // rest are not applied.
  std::vector<absl::StatusOr<Receipt>> Follow(std::span<records::LogEntry> entries,
                                              const Build* build);
  absl::StatusOr<Committed> FollowOne(records::LogEntry& entry, const Build* build);

  // Whether the graph is at the entry's position or past it.
  absl::StatusOr<bool> HasPassed(const records::LogEntry& entry);

  // Applies the entry and keeps nothing. Sets `record` to what the graph would be.
  absl::StatusOr<Receipt> Try(const Catalog::GraphWriteLock& lock, records::LogEntry& entry,
                              const Build* build, GraphRecord& record);

  // Zero for a name that was never used.
  absl::StatusOr<LogProgress> ProgressOf(const Catalog::GraphWriteLock& lock) const;

  RemovalWatches& removal_watches() { return removal_watches_; }

 private:
  enum class Origin { kHere, kSharedLog };

  absl::Status CheckAffordable(const records::LogEntry& entry, const Build* build);
  absl::StatusOr<Committed> CommitOne(const Catalog::GraphWriteLock& lock, records::LogEntry& entry,
                                      const Build* build, Origin origin);
  std::vector<absl::StatusOr<Receipt>> Commit(const Catalog::GraphWriteLock& lock,
                                              std::span<records::LogEntry> entries,
                                              const Build* build, Origin origin);
  size_t CommitPrefix(const Catalog::GraphWriteLock& lock, std::span<records::LogEntry> entries,
                      const Build* build, Origin origin,
                      std::span<absl::StatusOr<Receipt>> outcomes);
  absl::Status AppendToLog(std::span<const records::LogEntry* const> batches,
                           Transaction& transaction);
  absl::Status WriteThrough(const std::string& graph, Transaction& transaction);

  Database& database_;
  Catalog& catalog_;
  WriteBackThread& write_back_;
  SignatureHistory& signatures_;
  const Options options_;
  RemovalWatches removal_watches_;
  SharedLog* shared_log_ = nullptr;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_COMMITTER_H_
