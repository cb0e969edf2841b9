#ifndef SNAPGRAPH_STORAGE_COMMIT_APPLY_BATCH_H_
#define SNAPGRAPH_STORAGE_COMMIT_APPLY_BATCH_H_

#include "storage/commit/apply.h"

namespace snapgraph {

// Apply() for a batch, whose keys and weights must be valid. The graph exists.
absl::StatusOr<Receipt> ApplyBatch(const records::LogEntry& entry, Transaction& transaction);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_APPLY_BATCH_H_
