#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_FILES_PARALLEL_READS_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_FILES_PARALLEL_READS_H_

#include <memory>

namespace rocksdb {
class FileSystem;
}  // namespace rocksdb

namespace snapgraph::rocks {

// Has the disk work on a MultiGet's blocks at once. RocksDB does that itself only with
// io_uring, which Debian's build lacks and containers forbid. The call must run in RehearsedReads.
std::shared_ptr<rocksdb::FileSystem> WithParallelReads(
    const std::shared_ptr<rocksdb::FileSystem>& inner);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_FILES_PARALLEL_READS_H_
