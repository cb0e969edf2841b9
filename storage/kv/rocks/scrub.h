// The steps that take deleted data out of RocksDB's files. Each may wait for long.

#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_SCRUB_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_SCRUB_H_

#include <cstdint>
#include <span>

#include "storage/kv/database.h"

namespace rocksdb {
class ColumnFamilyHandle;
class DB;
}  // namespace rocksdb

namespace snapgraph::rocks {

// Polled during a wait, which its error ends.
using Interruption = absl::FunctionRef<absl::Status()>;

// Returns once every snapshot is at `sequence` or later.
absl::Status AwaitSnapshots(rocksdb::DB& db, uint64_t sequence, Interruption interruption);

// Flushes the families, and returns once the logs up to number `log` are deleted. Each family must
// have been written since that log was current: RocksDB does not flush one that is empty.
absl::Status RetireLogs(rocksdb::DB& db, std::span<rocksdb::ColumnFamilyHandle* const> families,
                        uint64_t log, Interruption interruption);

// Writes every table file that overlaps the range anew, without what no snapshot can see.
absl::Status Rewrite(rocksdb::DB& db, rocksdb::ColumnFamilyHandle* family, const KeyRange& range,
                     Interruption interruption);

// Returns once the table files that are obsolete now, which a running scan may hold, are deleted.
absl::Status AwaitObsoleteTables(rocksdb::DB& db, Interruption interruption);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_SCRUB_H_
