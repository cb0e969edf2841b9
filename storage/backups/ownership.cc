#include "storage/backups/ownership.h"

#include <rocksdb/utilities/backup_engine.h>

#include <cstdint>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "storage/local/lineage.h"
#include "storage/local/membership.h"

namespace snapgraph::rocks {
namespace {

// A mark is the store's identity. After a restore, a blank and the revision floor follow it, which
// tells the copies apart and is higher in a later one.
uint64_t FloorOfMark(const std::string& mark) {
  const size_t blank = mark.find(' ');
  uint64_t floor = 0;
  const bool has_floor = blank != std::string::npos && absl::SimpleAtoi(mark.substr(blank), &floor);
  return has_floor ? floor : 0;
}

}  // namespace

absl::StatusOr<std::string> ClaimBackups(Database& database, const rocksdb::BackupEngine& engine) {
  SG_ASSIGN_OR_RETURN(const uint64_t number, IdentityOf(database));
  std::string identity = absl::StrCat(number);
  std::vector<rocksdb::BackupInfo> backups;
  engine.GetBackupInfo(&backups);
  for (const rocksdb::BackupInfo& backup : backups) {
    if (backup.app_metadata.substr(0, backup.app_metadata.find(' ')) == identity) continue;
    return absl::FailedPreconditionError(
        "the directory holds another store's backups; restore from them, delete them, or give "
        "--backups another");
  }

  SG_ASSIGN_OR_RETURN(const auto membership, ReadMembership(database));
  if (membership) return identity;  // The log keeps a cluster's copies alike.
  SG_ASSIGN_OR_RETURN(const uint64_t floor, ReadRevisionFloor(database));
  SG_ASSIGN_OR_RETURN(const uint64_t inherited, ReadInheritedBackup(database));
  for (const rocksdb::BackupInfo& backup : backups) {
    const uint64_t theirs = FloorOfMark(backup.app_metadata);
    if (theirs == floor || (theirs < floor && backup.backup_id <= inherited)) continue;
    return Error(absl::StatusCode::kFailedPrecondition,
                 "backup %d is of another copy of this store, which a restore has parted from this "
                 "one; delete that copy's backups, or give --backups another directory",
                 backup.backup_id);
  }
  return floor == 0 ? identity : absl::StrCat(identity, " ", floor);
}

}  // namespace snapgraph::rocks
