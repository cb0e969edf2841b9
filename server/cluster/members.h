#ifndef SNAPGRAPH_SERVER_CLUSTER_MEMBERS_H_
#define SNAPGRAPH_SERVER_CLUSTER_MEMBERS_H_

#include <memory>

#include "absl/status/statusor.h"
#include "server/runtime/engine.h"
#include "storage/backups/store_copy.h"

namespace snapgraph {

// Both are FAILED_PRECONDITION for a server that runs alone.
absl::StatusOr<Cluster*> ClusterOf(Engine& engine);
absl::StatusOr<std::unique_ptr<StoreFiles>> FilesForPeer(Engine& engine);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_CLUSTER_MEMBERS_H_
