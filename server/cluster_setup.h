#ifndef SNAPGRAPH_SERVER_CLUSTER_SETUP_H_
#define SNAPGRAPH_SERVER_CLUSTER_SETUP_H_

#include "absl/status/statusor.h"
#include "server/flags.h"

namespace snapgraph {

// The engine's options, with the cluster and the feeds' brokers that the flags name.
absl::StatusOr<EngineOptions> EngineOptionsFor(const Settings& settings);

// Runs --leave-cluster.
absl::Status LeaveCluster(const Settings& settings);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_CLUSTER_SETUP_H_
