#ifndef SNAPGRAPH_STORAGE_COMMIT_CATALOG_H_
#define SNAPGRAPH_STORAGE_COMMIT_CATALOG_H_

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "storage/commit/leases.h"
#include "storage/snapshot.h"

namespace snapgraph {

// Each graph's current revision, in memory. Thread-safe; readers never wait for a disk write.
class Catalog {
 public:
  // The sole right to change the graph of one name. Those who ask for it get it in order.
  class GraphWriteLock {
   public:
    GraphWriteLock(Catalog& catalog, std::string_view name);
    GraphWriteLock(const GraphWriteLock&) = delete;
    ~GraphWriteLock();

    const std::string& name() const { return name_; }

   private:
    Catalog& catalog_;
    const std::string name_;
  };

  Catalog(Database& database, RingCache& row_cache, IdCache& id_cache)
      : database_(database), row_cache_(row_cache), id_cache_(id_cache) {}

  // Null if there is no such graph.
  std::shared_ptr<const Revision> Find(std::string_view name) const;

  // NOT_FOUND if there is no such graph, or the error that made it unreadable. It also takes the
  // PinnedName() of a revision that is leased or current, and is ABORTED for any other.
  absl::StatusOr<std::shared_ptr<const Snapshot>> Pin(std::string_view name) const;

  // Nothing newer than the revision may have been written back.
  std::shared_ptr<const Snapshot> SnapshotOf(std::shared_ptr<const Revision> revision) const;

  // Up to `limit` graphs whose names sort after `after`, in order.
  std::vector<GraphRecord> List(std::string_view after, size_t limit) const;

  // Shows readers a revision that is durable, or with null that the graph is gone.
  void Publish(const GraphWriteLock& lock, std::shared_ptr<const Revision> next);

  Leases& leases() const { return leases_; }

 private:
  struct LockQueue {
    uint64_t tickets = 0;
    uint64_t serving = 0;
  };

  absl::StatusOr<std::shared_ptr<const Snapshot>> PinCurrent(std::string_view name) const;

  Database& database_;
  RingCache& row_cache_;
  IdCache& id_cache_;
  mutable std::mutex mutex_;
  std::condition_variable unlocked_;
  std::map<std::string, std::shared_ptr<const Revision>, std::less<>> graphs_;
  std::map<std::string, LockQueue> lock_queues_;
  mutable Leases leases_;
};

absl::Status NoSuchGraph(std::string_view name);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_CATALOG_H_
