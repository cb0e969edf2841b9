#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_STATUS_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_STATUS_H_

#include <string_view>

#include "absl/status/status.h"

namespace rocksdb {
class Status;
}

namespace snapgraph::rocks {

absl::Status Convert(const rocksdb::Status& status);

absl::Status DiskFull();

// The message of the error that FailStop gives RocksDB in place of a full disk's.
inline constexpr const char* kNoRoomToFlush = "no room to flush";
bool IsNoRoomToFlush(const rocksdb::Status& status);

// For errors that refuse a start. They say how to recover.
absl::Status ConvertAtStart(const rocksdb::Status& status);
absl::Status DamagedAtStart(std::string_view cause);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_STATUS_H_
