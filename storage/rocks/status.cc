#include "storage/rocks/status.h"

#include <rocksdb/status.h>

#include "base/text.h"
#include "storage/bytes.h"

namespace snapgraph::rocks {

absl::Status Convert(const rocksdb::Status& status) {
  if (status.ok()) return absl::OkStatus();
  if (status.IsCorruption()) return Damaged(Printable(status.ToString()));
  if (status.IsNoSpace()) return DiskFull();
  return Error(absl::StatusCode::kInternal, "the store failed: %s", Printable(status.ToString()));
}

absl::Status DiskFull() {
  return absl::ResourceExhaustedError("the store's disk is full; free some space and try again");
}

}  // namespace snapgraph::rocks
