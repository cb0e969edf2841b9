#ifndef SNAPGRAPH_STORAGE_COMMIT_APPLY_COLUMNS_H_
#define SNAPGRAPH_STORAGE_COMMIT_APPLY_COLUMNS_H_

#include <string_view>

#include "storage/commit/apply.h"

namespace snapgraph {

// ABORTED if the graph that a column was computed from has been dropped. `current` may be null.
absl::Status CheckNotDropped(const records::LogEntry& entry, const Revision* current);

// RESOURCE_EXHAUSTED if the graph has no room for a column of this name.
absl::Status CheckRoomForColumn(const Revision& graph, std::string_view name);

// Apply() for the entries that change columns. The graph exists.
absl::StatusOr<Receipt> ApplyPublishColumn(const records::LogEntry& entry, const Build& build,
                                           Transaction& transaction);
absl::StatusOr<Receipt> ApplyDropColumn(const records::LogEntry& entry, Transaction& transaction);
absl::StatusOr<Receipt> ApplyPurge(Transaction& transaction);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_APPLY_COLUMNS_H_
