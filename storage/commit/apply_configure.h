#ifndef SNAPGRAPH_STORAGE_COMMIT_APPLY_CONFIGURE_H_
#define SNAPGRAPH_STORAGE_COMMIT_APPLY_CONFIGURE_H_

#include "storage/commit/apply.h"

namespace snapgraph {

// Apply() for a change of settings. The graph exists. A half-life takes a scan of its edges.
absl::StatusOr<Receipt> ApplyConfigure(const records::LogEntry& entry, Transaction& transaction);

// Gives the graph that is being made these settings, less any seen events that it lacks.
absl::Status AdoptSettings(GraphSettings settings, Transaction& transaction);

// Declares those of the kinds that the graph lacks, and gives them the nodes whose keys start with
// them. The transaction must not have edited nodes or rows.
absl::Status AddKinds(std::span<const std::string> kinds, Transaction& transaction);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_APPLY_CONFIGURE_H_
