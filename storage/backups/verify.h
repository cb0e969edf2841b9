#ifndef SNAPGRAPH_STORAGE_BACKUPS_VERIFY_H_
#define SNAPGRAPH_STORAGE_BACKUPS_VERIFY_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "storage/columns/column_view.h"

namespace snapgraph {

// Reads a whole column, whose rows only the caller understands.
using ColumnCheck = absl::FunctionRef<absl::Status(const ColumnView&)>;

// Loads every graph, one at a time, and reads its rows, its index, its columns and its log.
// DATA_LOSS if a part is missing, which no checksum shows. Returns the graphs, by name.
absl::StatusOr<std::vector<GraphRecord>> VerifyGraphs(Database& database, ColumnCheck check_column);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BACKUPS_VERIFY_H_
