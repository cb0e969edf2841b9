#ifndef SNAPGRAPH_BENCH_BARE_ROWS_H_
#define SNAPGRAPH_BENCH_BARE_ROWS_H_

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>

#include "base/status.h"
#include "storage/snapshot.h"

namespace rocksdb {
class DB;
}

namespace snapgraph {

// The least that any store of rows in RocksDB must do for a write: a database of nothing but a
// graph's encoded rows, tuned as the store's are.
class BareRows {
 public:
  static absl::StatusOr<std::unique_ptr<BareRows>> CopyOf(const Snapshot& snapshot,
                                                          const std::filesystem::path& directory,
                                                          size_t cache_bytes);
  ~BareRows();

  // One MultiGet of the nodes' first chunks, and one synced batch that puts the same bytes back.
  absl::Status Rewrite(std::span<const NodeId> nodes);

 private:
  BareRows(rocksdb::DB* db, GenerationId generation);

  const std::unique_ptr<rocksdb::DB> db_;
  const GenerationId generation_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_BENCH_BARE_ROWS_H_
