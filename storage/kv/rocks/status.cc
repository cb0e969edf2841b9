#include "storage/kv/rocks/status.h"

#include <rocksdb/status.h>

#include <string>

#include "base/text.h"
#include "storage/kv/bytes.h"

namespace snapgraph::rocks {

absl::Status Convert(const rocksdb::Status& status) {
  if (status.ok()) return absl::OkStatus();
  if (status.IsCorruption()) return Damaged(Printable(status.ToString()));
  if (status.IsNoSpace() || status.IsCompactionTooLarge() || IsNoRoomToFlush(status))
    return DiskFull();
  return Error(absl::StatusCode::kInternal, "the store failed: %s", Printable(status.ToString()));
}

absl::Status ConvertAtStart(const rocksdb::Status& status) {
  if (status.ok() || status.IsNoSpace() || IsNoRoomToFlush(status)) return Convert(status);
  const std::string cause = Printable(status.ToString());
  // A damaged table may also seem to be of an unknown version.
  if (status.IsCorruption() || status.IsPathNotFound() || status.IsNotSupported())
    return DamagedAtStart(cause);
  return Error(absl::StatusCode::kFailedPrecondition,
               "%s; check the disk, and that this user can read and write the files", cause);
}

absl::Status DamagedAtStart(std::string_view cause) {
  return Error(absl::StatusCode::kDataLoss,
               "it is damaged (%s); no file was changed, so restore a backup into a new directory "
               "with --restore, or put back a whole copy of the store",
               cause);
}

bool IsNoRoomToFlush(const rocksdb::Status& status) {
  return status.IsIOError() && status.ToString().find(kNoRoomToFlush) != std::string::npos;
}

absl::Status DiskFull() {
  return absl::ResourceExhaustedError("the store's disk is full; free some space and try again");
}

}  // namespace snapgraph::rocks
