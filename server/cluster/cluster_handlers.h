#ifndef SNAPGRAPH_SERVER_CLUSTER_CLUSTER_HANDLERS_H_
#define SNAPGRAPH_SERVER_CLUSTER_CLUSTER_HANDLERS_H_

#include "server/api/work.h"
#include "snapgraph/v1/cluster.pb.h"

namespace snapgraph::handlers {

absl::Status GetCluster(Engine& engine, const v1::GetClusterRequest& request, v1::Cluster& reply);
absl::Status ForgetMember(Engine& engine, const v1::ForgetMemberRequest& request,
                          v1::Cluster& reply);
absl::StatusOr<Producer<v1::CopyStoreResponse>> CopyStore(Engine& engine,
                                                          const v1::CopyStoreRequest& request);
absl::Status PinGraph(Engine& engine, const v1::PinGraphRequest& request, v1::Lease& reply);
absl::Status ListLeases(Engine& engine, const v1::ListLeasesRequest& request,
                        v1::ListLeasesResponse& reply);
absl::Status UnpinGraph(Engine& engine, const v1::UnpinGraphRequest& request,
                        v1::UnpinGraphResponse& reply);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_CLUSTER_CLUSTER_HANDLERS_H_
