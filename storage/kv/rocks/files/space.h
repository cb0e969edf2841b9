// Keeps a disk that fills from stopping the database. If the log or the manifest could not be
// written, nothing would be until the next start, not even the drop that frees space.

#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_FILES_SPACE_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_FILES_SPACE_H_

#include <cstdint>
#include <filesystem>
#include <memory>

namespace rocksdb {
class DB;
class FileSystem;
}  // namespace rocksdb

namespace snapgraph::rocks {

// The log and the manifest each hold at least this much of the disk beyond their ends, if they can.
inline constexpr uint64_t kHeadroomBytes = 256 << 10;

// The free space below which users' writes are refused.
uint64_t ReserveBytes(const std::filesystem::path& directory);

// The largest number, if it is unknown.
uint64_t FreeBytes(const std::filesystem::path& directory);

// The free space that it takes to write all memtables out as tables.
uint64_t BytesToFlush(rocksdb::DB& db);

// Gives the log and the manifest their headroom, and fails a table's write that would leave none.
std::shared_ptr<rocksdb::FileSystem> WithHeadroom(const std::shared_ptr<rocksdb::FileSystem>& inner,
                                                  const std::filesystem::path& directory);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_FILES_SPACE_H_
