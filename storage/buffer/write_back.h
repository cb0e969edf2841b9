#ifndef SNAPGRAPH_STORAGE_BUFFER_WRITE_BACK_H_
#define SNAPGRAPH_STORAGE_BUFFER_WRITE_BACK_H_

#include <cstdint>
#include <memory>

#include "base/status.h"
#include "storage/buffer/write_buffer.h"
#include "storage/kv/database.h"
#include "storage/snapshot.h"

namespace snapgraph {

// Prepares the one write that brings a graph on disk up to `snapshot`: all that its buffers hold,
// then `last`, and its record with the applied position. The buffers must not grow meanwhile.
absl::StatusOr<std::unique_ptr<Database::BulkWrite>> PrepareWriteBack(
    Database& database, const Snapshot& snapshot, const ValueChanges& last = {});

// Deletes the graph's log entries up to the position of a record that has been written back.
absl::Status TrimLog(Database& database, const GraphRecord& record);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BUFFER_WRITE_BACK_H_
