#ifndef SNAPGRAPH_STORAGE_COMMIT_APPLY_IMPORT_H_
#define SNAPGRAPH_STORAGE_COMMIT_APPLY_IMPORT_H_

#include "storage/commit/apply.h"

namespace snapgraph {

// Whether the import may take the place of `current`, which is null if there is no such graph.
absl::Status CheckMayReplace(const records::LogEntry& entry, const Revision* current);

// Apply() for an import. A graph that replaces another keeps its hidden keys, its request ids, its
// settings and its columns. The receipt counts the hidden keys that the import lacked as added
// nodes.
absl::StatusOr<Receipt> ApplyImport(const records::LogEntry& entry, const Build& build,
                                    Transaction& transaction);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_APPLY_IMPORT_H_
