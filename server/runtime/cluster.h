#ifndef SNAPGRAPH_SERVER_RUNTIME_CLUSTER_H_
#define SNAPGRAPH_SERVER_RUNTIME_CLUSTER_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/cancellation.h"
#include "storage/graph_record.h"

namespace snapgraph {

// How recent a read's data must be. With neither field, it has all that was acknowledged before.
struct Freshness {
  uint64_t position = 0;
  std::optional<std::chrono::milliseconds> max_lag;
};

struct ClusterInfo {
  struct Member {
    enum State { kReady, kBehind, kUnreachable, kStopped };

    std::string name;
    State state = kReady;
    uint64_t position = 0;
    std::string version;
    std::string error;
    int64_t heartbeat_time = 0;
  };

  std::string server;
  uint64_t position = 0;
  uint64_t log_start = 0;
  double lag_seconds = 0;    // How long its oldest record has waited to be read back.
  double copy_progress = 0;  // From 0 to 1, while it copies a peer's store.
  std::vector<Member> members;
  int64_t newest_backup = 0;  // As in Backups::newest_time(), of any running server.
};

struct ClusterPurge {
  uint64_t position = 0;  // No later record holds the data.
  std::vector<std::string> purged;
  std::vector<std::string> pending;
};

// This server's part in a cluster; server/replication/ implements it. The store's entries and the
// jobs reach the log by themselves. UNAVAILABLE means that this server is not ready. Thread-safe.
class Cluster {
 public:
  virtual ~Cluster() = default;

  // Fails whatever waits for the log, and applies no more.
  virtual void Stop() = 0;

  // Set once the server must stop: with the error, or OK if a StoreCopy is ready to be installed.
  virtual std::optional<absl::Status> ending() const = 0;

  virtual bool is_ready() const = 0;
  virtual uint64_t position() const = 0;  // No read so far has seen a later change.
  virtual ClusterInfo info() const = 0;

  // Neither blocks. `done` is called once, on any thread, and must not block either.
  virtual bool IsFresh(const Freshness& freshness) = 0;
  virtual void AwaitFresh(const Freshness& freshness,
                          std::function<void(const absl::Status&)> done) = 0;

  // Spreads background work over the ready servers. For moments, two or none may take a duty.
  virtual bool HasDuty(std::string_view duty) const = 0;

  // The rest block.

  // Returns once every server that can be reached has run Store::Purge().
  virtual absl::StatusOr<ClusterPurge> Purge(std::string_view graph,
                                             const Cancellation& cancellation) = 0;
  // As PublishRequests::Ask(), on whichever server has the training.
  virtual absl::Status PublishModel(std::string_view graph, std::string_view model,
                                    const Cancellation& cancellation) = 0;
  // As Leases::Hold() and Release(), on every server. The first returns the graph that is held.
  virtual absl::StatusOr<GraphRecord> HoldLease(uint64_t id, std::string_view graph,
                                                std::chrono::milliseconds idle) = 0;
  virtual absl::Status ReleaseLease(uint64_t id) = 0;
  virtual absl::Status Forget(std::string_view member) = 0;

  // Stores how far the log is applied, so that a backup goes on from there.
  virtual absl::Status SaveCheckpoint() = 0;
  // Deletes the log before a verified backup's position, or before what a running server would need
  // for a restart. Returns the log's new start.
  virtual absl::StatusOr<uint64_t> Trim(uint64_t position) = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RUNTIME_CLUSTER_H_
