#ifndef SNAPGRAPH_SERVER_BACKUPS_BACKUP_MANAGER_H_
#define SNAPGRAPH_SERVER_BACKUPS_BACKUP_MANAGER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/cancellation.h"
#include "base/status.h"
#include "server/runtime/engine.h"
#include "storage/backups/backups.h"

namespace snapgraph {

// The backups of an engine's store. Apart from Of(), call it only on the engine's backup pool.
class BackupManager {
 public:
  // FAILED_PRECONDITION if the server has no directory for backups.
  static absl::StatusOr<BackupManager> Of(Engine& engine);

  // Makes and verifies a backup. With `keep`, it then deletes all but the newest so many. In a
  // cluster it then trims the log.
  absl::StatusOr<Backup> Create(std::optional<uint32_t> keep,
                                const Cancellation& cancellation) const;

  // Up to `limit` with ids below `before`, newest first.
  absl::StatusOr<std::vector<Backup>> List(uint64_t before, size_t limit) const;

  // Reads every graph and model of this backup, or of the newest.
  absl::StatusOr<Backup> Verify(std::optional<uint64_t> id) const;

  absl::Status Delete(uint64_t id) const;

 private:
  explicit BackupManager(Engine& engine)
      : store_(&engine.store()), backups_(engine.backups()), cluster_(engine.cluster()) {}

  Store* store_;
  Backups* backups_;
  Cluster* cluster_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_BACKUPS_BACKUP_MANAGER_H_
