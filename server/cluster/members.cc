#include "server/cluster/members.h"

#include "base/status.h"

namespace snapgraph {

absl::StatusOr<Cluster*> ClusterOf(Engine& engine) {
  if (engine.cluster() != nullptr) return engine.cluster();
  return absl::FailedPreconditionError("this server runs alone; a cluster's servers have --log");
}

absl::StatusOr<std::unique_ptr<StoreFiles>> FilesForPeer(Engine& engine) {
  SG_ASSIGN_OR_RETURN(Cluster* const cluster, ClusterOf(engine));
  SG_RETURN_IF_ERROR(cluster->SaveCheckpoint());
  return StoreFiles::Take(engine.store().database());
}

}  // namespace snapgraph
