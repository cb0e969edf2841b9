#ifndef SNAPGRAPH_STORAGE_BACKUPS_BACKUPS_H_
#define SNAPGRAPH_STORAGE_BACKUPS_BACKUPS_H_

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "base/cancellation.h"
#include "base/status.h"
#include "storage/backups/verify.h"
#include "storage/graph_record.h"
#include "storage/kv/database.h"

namespace snapgraph {

struct Backup {
  uint64_t id = 0;
  int64_t time = 0;  // In seconds since 1970; 0 if it is too damaged to tell.
  uint64_t bytes = 0;
  std::vector<GraphRecord> graphs;  // From here on, only where it was verified.
  uint64_t changes = 0;             // RocksDB's sequence number.
  uint64_t position = 0;            // In its cluster's log, if it has one.
};

// A directory of backups, by RocksDB's BackupEngine. They share the table files that they have in
// common. One thread at a time, and one process at a time may change it. Where an id may be absent,
// that stands for the newest. No id is used twice. An unknown one is NOT_FOUND, and damage
// DATA_LOSS. To verify a backup is to check its checksums and load its graphs, whose columns go to
// `check_column`.
class Backups {
 public:
  // They go in a folder of their own, since the engine deletes whatever it does not know.
  explicit Backups(const std::filesystem::path& directory) : directory_(directory / "snapgraph") {}

  // Creates the directory, and checks that it can be written to.
  absl::Status Prepare();

  // Copies the database as it is at one moment, and verifies the copy or else deletes it. Only then
  // does it delete the oldest, down to `keep`. FAILED_PRECONDITION if the backups are
  // not this store's to add to; see ownership.h.
  absl::StatusOr<Backup> Create(Database& database, std::optional<uint32_t> keep,
                                ColumnCheck check_column, const Cancellation& cancellation);

  // Newest first.
  absl::StatusOr<std::vector<Backup>> List();

  absl::StatusOr<Backup> Verify(std::optional<uint64_t> id, ColumnCheck check_column) const;
  absl::Status Delete(uint64_t id);

  // Makes a database in `folder`, which must not exist. It appears whole or not at all. Its
  // new revisions are above all that were given out after the backup.
  absl::StatusOr<Backup> Restore(std::optional<uint64_t> id, const std::filesystem::path& folder,
                                 ColumnCheck check_column) const;

  // As of the last call; 0 if there is none. Any thread may ask.
  int64_t newest_time() const { return newest_time_; }

 private:
  const std::filesystem::path directory_;
  std::atomic<int64_t> newest_time_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BACKUPS_BACKUPS_H_
