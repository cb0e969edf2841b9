#ifndef SNAPGRAPH_STORAGE_BACKUPS_VERIFY_H_
#define SNAPGRAPH_STORAGE_BACKUPS_VERIFY_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "storage/columns/node_columns.h"

namespace snapgraph {

// Reads a whole sheet, whose rows only the caller understands.
using SheetCheck = absl::FunctionRef<absl::Status(const SheetView&)>;

// Loads every graph, one at a time, and reads its rows, its index and its sheets. DATA_LOSS if a
// part is missing, which no checksum shows. Returns the graphs, by name.
absl::StatusOr<std::vector<GraphRecord>> VerifyGraphs(Database& database, SheetCheck check_sheet);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BACKUPS_VERIFY_H_
