// Opening a RocksDB database. A start that is refused changes no file.

#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_INSTANCE_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_INSTANCE_H_

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "storage/kv/database.h"
#include "storage/kv/rocks/files/directory_lock.h"
#include "storage/kv/rocks/files/fail_stop.h"

namespace rocksdb {
class ColumnFamilyHandle;
}  // namespace rocksdb

namespace snapgraph::rocks {

inline constexpr const char* kScratchFolder = "scratch";

// An open database, and all that must outlive it.
struct Instance {
  Instance();
  Instance(const Instance&) = delete;
  ~Instance();

  std::unique_ptr<DirectoryLock> lock;
  std::unique_ptr<FailStop> guard;  // Null if it is read-only. It owns the environment.
  std::unique_ptr<rocksdb::Env> read_only_env;
  std::unique_ptr<rocksdb::DB> db;
  std::vector<rocksdb::ColumnFamilyHandle*> families;  // In the order of Family.
};

// As Database::Open() and Database::OpenReadOnly().
absl::StatusOr<std::unique_ptr<Instance>> OpenToWrite(
    const std::filesystem::path& directory, const StoreFormat& format, const ReadSettings& reads,
    const std::shared_ptr<rocksdb::FileSystem>& file_system);
absl::StatusOr<std::unique_ptr<Instance>> OpenToRead(
    const std::filesystem::path& directory, const StoreFormat& format, const ReadSettings& reads,
    const std::shared_ptr<rocksdb::FileSystem>& file_system);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_INSTANCE_H_
