// Which store may add to a directory of backups, and so push out those that are there.

#ifndef SNAPGRAPH_STORAGE_BACKUPS_OWNERSHIP_H_
#define SNAPGRAPH_STORAGE_BACKUPS_OWNERSHIP_H_

#include <string>

#include "base/status.h"
#include "storage/kv/database.h"

namespace rocksdb {
class BackupEngine;
}  // namespace rocksdb

namespace snapgraph::rocks {

// The mark that this store's backups bear. FAILED_PRECONDITION if there is a backup of another
// store, such as the one whose place an empty server took. So too if there is one of another copy
// of this store, which a restore has parted from it: whichever backs up first keeps the directory.
absl::StatusOr<std::string> ClaimBackups(Database& database, const rocksdb::BackupEngine& engine);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_BACKUPS_OWNERSHIP_H_
