// RocksDB's logs and manifests are series of checksummed records. Its own reader takes a damaged
// header for the end of the file, and a half-written last record for damage. This one tells which.

#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_FILES_RECORD_FILE_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_FILES_RECORD_FILE_H_

#include <cstdint>
#include <string>

#include "base/status.h"

namespace rocksdb {
class FileSystem;
}  // namespace rocksdb

namespace snapgraph::rocks {

// What follows a file's last sound record.
enum class Tail {
  kNone,
  kUnfinished,  // One record that is cut short or ends in zeros, as a crash leaves it.
  kGarbled,     // One record that is wrong in another way.
  kFollowed,    // A bad record, and then a sound one.
};

struct RecordFile {
  uint64_t sound_bytes = 0;  // Up to the first record that is not whole.
  Tail tail = Tail::kNone;
};

absl::StatusOr<RecordFile> ScanRecordFile(rocksdb::FileSystem& file_system,
                                          const std::string& path);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_FILES_RECORD_FILE_H_
