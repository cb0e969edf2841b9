// A database's files, seen from outside it.

#ifndef SNAPGRAPH_STORAGE_ROCKS_FILES_H_
#define SNAPGRAPH_STORAGE_ROCKS_FILES_H_

#include <filesystem>
#include <functional>
#include <mutex>

#include "absl/status/status.h"

namespace rocksdb {
class DB;
}  // namespace rocksdb

namespace snapgraph::rocks {

// RocksDB syncs its directory's entries, but not the entries that lead to it. Those that this user
// cannot open were not made by us.
void SyncParents(const std::filesystem::path& directory);

// A log whose end is damaged looks like one that a crash tore, and RocksDB would drop that end. So
// a clean stop notes how far the database had come, and the next start checks that it still has.
void NoteLastChange(rocksdb::DB& db);
absl::Status CheckLastChange(rocksdb::DB& db);

// Passes `use` a form of `db` that holds `fence` while it lists its live files.
//
// RocksDB lists the tables first and the logs later. An import that ingested its tables and
// committed between the two would be in the copy's catalog, without its data. So ingestion takes
// the same fence.
absl::Status WithFencedFiles(rocksdb::DB& db, std::mutex& fence,
                             const std::function<absl::Status(rocksdb::DB&)>& use);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_ROCKS_FILES_H_
