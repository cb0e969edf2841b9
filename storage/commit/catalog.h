#ifndef SNAPGRAPH_STORAGE_COMMIT_CATALOG_H_
#define SNAPGRAPH_STORAGE_COMMIT_CATALOG_H_

#include <algorithm>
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
#include "storage/snapshot.h"

namespace snapgraph {

// Each name's current revision, on disk and in memory. Thread-safe; readers never wait for a disk
// write.
class Catalog {
 public:
  // The sole right to change one name. Those who ask for it get it in order.
  class GraphWriteLock {
   public:
    GraphWriteLock(Catalog& catalog, std::string_view name);
    GraphWriteLock(const GraphWriteLock&) = delete;
    ~GraphWriteLock();

    const std::string& name() const { return name_; }

    // Makes `next` the name's revision, or drops the name if it is null, in one synced write with
    // `changes`. Readers see it once it is durable.
    absl::Status Commit(std::shared_ptr<const Revision> next,
                        std::vector<Database::Change> changes = {});

   private:
    Catalog& catalog_;
    const std::string name_;
  };

  Catalog(Database& database, RingCache& row_cache, IdCache& id_cache)
      : database_(database), row_cache_(row_cache), id_cache_(id_cache) {}

  // Reads every graph's record and nodes. Call it once, first.
  absl::Status Load(Generations& generations);

  // Null if there is no such graph.
  std::shared_ptr<const Revision> Find(std::string_view name) const;

  // NOT_FOUND if there is no such graph, or the error that made it unreadable.
  absl::StatusOr<std::shared_ptr<const Snapshot>> Pin(std::string_view name) const;

  // Up to `limit` graphs whose names sort after `after`, in order.
  std::vector<GraphRecord> List(std::string_view after, size_t limit) const;

  // A drop counts as a revision. 0 for a name that was never used. Take the name's turn first.
  absl::StatusOr<uint64_t> LastRevision(std::string_view name) const;

  // The number for the revision that follows `last`. A restored store skips the numbers that may
  // have been given out after its backup was made.
  uint64_t RevisionAfter(uint64_t last) const { return std::max(last, revision_floor_) + 1; }

  // The revision at which the name was last dropped, or 0.
  absl::StatusOr<uint64_t> LastDrop(std::string_view name) const;

 private:
  struct Entry {
    std::shared_ptr<const Revision> revision;
    // Set during a commit, when the database's latest view may be ahead of `revision`.
    std::shared_ptr<const Database::View> view;
  };

  struct Line {
    uint64_t tickets = 0;
    uint64_t serving = 0;
  };

  Database& database_;
  RingCache& row_cache_;
  IdCache& id_cache_;
  uint64_t revision_floor_ = 0;
  mutable std::mutex mutex_;
  std::condition_variable turn_ended_;
  std::map<std::string, Entry, std::less<>> graphs_;
  std::map<std::string, Line> lines_;
};

absl::Status NoSuchGraph(std::string_view name);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_CATALOG_H_
