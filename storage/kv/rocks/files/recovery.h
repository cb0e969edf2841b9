// Decides what a start may drop from the end of a log or a manifest, and what is damage.

#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_FILES_RECOVERY_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_FILES_RECOVERY_H_

#include <filesystem>
#include <memory>

#include "base/status.h"
#include "storage/kv/rocks/files/synced_lengths.h"

namespace snapgraph::rocks {

struct Recovery {
  bool exists = false;  // Whether there is a database.
  SyncedLengths synced;
  // Shows each log and manifest without the write that a crash left unfinished.
  std::shared_ptr<rocksdb::FileSystem> file_system;
};

// Reads the logs and the manifest, and changes no file. DATA_LOSS if one of them has lost anything
// that was synced. Where that is not on record, as in a backup, it goes by the look of their ends.
absl::StatusOr<Recovery> PlanRecovery(const std::shared_ptr<rocksdb::FileSystem>& file_system,
                                      const std::filesystem::path& directory);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_FILES_RECOVERY_H_
