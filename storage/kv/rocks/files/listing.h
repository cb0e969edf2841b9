// A database's files, seen from outside it.

#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_FILES_LISTING_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_FILES_LISTING_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace rocksdb {
class DB;
class FileSystem;
class IOStatus;
}  // namespace rocksdb

namespace snapgraph::rocks {

// By a file's name, without its directory.
inline bool IsTable(const std::string& name) { return name.ends_with(".sst"); }
inline bool IsLog(const std::string& name) { return name.ends_with(".log"); }
inline bool IsManifest(const std::string& name) { return name.starts_with("MANIFEST-"); }
inline bool IsRecordFile(const std::string& name) { return IsLog(name) || IsManifest(name); }

// The total size of the directory's files that have such a name.
uint64_t BytesOfFiles(const std::filesystem::path& directory,
                      absl::FunctionRef<bool(const std::string&)> matches);

rocksdb::IOStatus SyncDirectory(rocksdb::FileSystem& file_system,
                                const std::filesystem::path& directory);

// RocksDB syncs its directory's entries, but not the entries that lead to it. Those that this user
// cannot open were not made by us.
void SyncParents(const std::filesystem::path& directory);

// Passes `use` a form of `db` that holds `fence` while it lists its live files.
//
// RocksDB lists the tables first and the logs later. An import that ingested its tables and
// committed between the two would be in the copy's catalog, without its data. So ingestion takes
// the same fence.
absl::Status WithFencedFiles(rocksdb::DB& db, std::mutex& fence,
                             const std::function<absl::Status(rocksdb::DB&)>& use);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_FILES_LISTING_H_
