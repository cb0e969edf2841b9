#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_FILES_CHECKED_TABLES_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_FILES_CHECKED_TABLES_H_

#include <cstdint>
#include <memory>

namespace rocksdb {
class FileSystem;
}

namespace snapgraph::rocks {

// The version of RocksDB's table format that every release has written.
inline constexpr uint32_t kTableFormatVersion = 5;

// Refuses to open a table file, as corrupt, unless its footer and its properties are sound.
// RocksDB 7.8 has no checksum for a footer, and parses the properties before it checks theirs, so
// damage to either can abort the process.
std::shared_ptr<rocksdb::FileSystem> WithCheckedTables(
    const std::shared_ptr<rocksdb::FileSystem>& inner);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_FILES_CHECKED_TABLES_H_
