#ifndef SNAPGRAPH_STORAGE_BUFFER_EDITED_ROWS_H_
#define SNAPGRAPH_STORAGE_BUFFER_EDITED_ROWS_H_

#include <span>

#include "base/status.h"
#include "storage/kv/database.h"
#include "storage/snapshot.h"

namespace snapgraph {

// Adds to `write` the chunks of these rows that the snapshot's buffered edits change. The rows
// ascend, and the snapshot's view must hold none of the edits.
absl::Status WriteEditedRows(const Snapshot& snapshot, std::span<const RowId> rows,
                             Database::BulkWrite& write);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BUFFER_EDITED_ROWS_H_
