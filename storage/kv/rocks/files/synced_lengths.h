// The file SYNCED says how many bytes of each log and manifest have been synced. RocksDB keeps no
// such record, so it cannot tell a file that has lost its end from one that never had more.
//
// The record never claims more than a power cut would leave: a length is noted after its sync, and
// a name is durably struck out before its file is deleted. So a commit need not sync the record,
// and it is behind only after a power cut, by what the kernel had not yet written.

#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_FILES_SYNCED_LENGTHS_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_FILES_SYNCED_LENGTHS_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/status.h"

namespace rocksdb {
class FileSystem;
}  // namespace rocksdb

namespace snapgraph::rocks {

inline constexpr const char* kSyncedLengthsFile = "SYNCED";

using SyncedLengths = std::map<std::string, uint64_t>;  // By file name.

// Absent if the record is missing or damaged.
std::optional<SyncedLengths> ReadSyncedLengths(rocksdb::FileSystem& file_system,
                                               const std::filesystem::path& directory);

// Begins the record anew with `known`, and returns a file system that keeps it up to date.
absl::StatusOr<std::shared_ptr<rocksdb::FileSystem>> WithSyncedLengths(
    const std::shared_ptr<rocksdb::FileSystem>& inner, const std::filesystem::path& directory,
    const SyncedLengths& known);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_FILES_SYNCED_LENGTHS_H_
