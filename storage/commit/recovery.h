// Reading graphs from the database, at a start or to verify a backup.

#ifndef SNAPGRAPH_STORAGE_COMMIT_RECOVERY_H_
#define SNAPGRAPH_STORAGE_COMMIT_RECOVERY_H_

#include <memory>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "storage/commit/catalog.h"

namespace snapgraph {

// Visits each graph as it was last written back, in order of name. A graph whose nodes cannot be
// read has that error for its status.
absl::Status ForEachStoredGraph(const Database::View& view, Generations& generations, IdCache& ids,
                                absl::FunctionRef<absl::Status(std::shared_ptr<Revision>)> visit);

// Applies the entries that were logged after `stored` was written back, in memory. If that fails,
// it returns `stored` with the error for its status.
std::shared_ptr<Revision> ReplayLog(const Catalog& catalog, std::shared_ptr<Revision> stored);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_RECOVERY_H_
