#ifndef SNAPGRAPH_STORAGE_ROCKS_STATUS_H_
#define SNAPGRAPH_STORAGE_ROCKS_STATUS_H_

#include "absl/status/status.h"

namespace rocksdb {
class Status;
}

namespace snapgraph::rocks {

absl::Status Convert(const rocksdb::Status& status);

absl::Status DiskFull();

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_ROCKS_STATUS_H_
