#ifndef SNAPGRAPH_STORAGE_BUFFER_WRITE_BACK_THREAD_H_
#define SNAPGRAPH_STORAGE_BUFFER_WRITE_BACK_THREAD_H_

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "base/status.h"
#include "storage/commit/catalog.h"

namespace snapgraph {

// Writes the graphs' buffers back in the background, and holds writers back while they are full. A
// buffer is written when the buffers that take batches reach half of the limit and it is the
// largest, or when it is 30 seconds old. Thread-safe.
class WriteBackThread {
 public:
  struct Stats {
    uint64_t buffered_bytes = 0;
    uint64_t write_backs = 0;
    uint64_t failures = 0;
    uint64_t waits = 0;  // Commits that were held back.
  };

  WriteBackThread(Database& database, Catalog& catalog, uint64_t limit_bytes)
      : database_(database), catalog_(catalog), limit_(limit_bytes) {}

  // If it was started, it writes everything back, so that the next start has nothing to replay.
  ~WriteBackThread();

  void Start();

  // Call it, under the graph's lock, with each revision that is published; null for a drop.
  void Track(const std::string& graph, const Revision* revision);

  // Call it before a batch takes the graph's lock. One graph's backlog holds up only that graph. If
  // that cannot be written back, it returns the cause instead of waiting.
  absl::Status AwaitRoom(std::string_view graph);

  Stats stats() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct Backlog {
    uint64_t bytes() const { return active_bytes + frozen_bytes; }

    uint64_t active_bytes = 0;
    uint64_t frozen_bytes = 0;
    Clock::time_point due;
    std::shared_ptr<const Revision> frozen_at;  // The last revision of the frozen buffer.
    absl::Status failure;                       // Of the last attempt.
  };

  bool MustWait(std::string_view graph) const;
  std::optional<std::string> NextGraph() const;
  std::shared_ptr<const Snapshot> Freeze(const std::string& graph);
  absl::Status WriteBack(const std::string& graph);
  void Run();

  Database& database_;
  Catalog& catalog_;
  const uint64_t limit_;
  mutable std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_room_;
  std::map<std::string, Backlog, std::less<>> backlogs_;
  Stats stats_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BUFFER_WRITE_BACK_THREAD_H_
