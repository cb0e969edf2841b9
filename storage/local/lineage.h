// What ties a store to its backups. It is this server's own, and not in any log entry.

#ifndef SNAPGRAPH_STORAGE_LOCAL_LINEAGE_H_
#define SNAPGRAPH_STORAGE_LOCAL_LINEAGE_H_

#include <chrono>
#include <cstdint>

#include "base/status.h"
#include "storage/kv/database.h"

namespace snapgraph {

// A random number, made at the first call and kept by a restore.
absl::StatusOr<uint64_t> IdentityOf(Database& database);
absl::Status SetIdentity(Database& database, uint64_t identity);

// The number of the newest backup that there was when this store was restored, or else 0.
absl::StatusOr<uint64_t> ReadInheritedBackup(const Database& database);
absl::Status SetInheritedBackup(Database& database, uint64_t id);

// What the revisions of this server's new entries must exceed. It is 0 until a restore.
absl::StatusOr<uint64_t> ReadRevisionFloor(const Database& database);

// Makes new revisions skip all that may have been given out since the database was copied.
absl::Status RaiseRevisionFloor(Database& database);

// No graph has a million revisions a second, so none has caught up with the clock's microseconds.
uint64_t FloorAboveAllRevisions(uint64_t floor, std::chrono::system_clock::time_point now);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_LOCAL_LINEAGE_H_
