#ifndef SNAPGRAPH_SERVER_RPC_SERVICE_H_
#define SNAPGRAPH_SERVER_RPC_SERVICE_H_

#include "server/rpc/call.h"
#include "server/rpc/raw_service.h"

namespace snapgraph {

// Serves the method table over gRPC. gRPC's threads only pass messages along; they never wait.
class Service final : public RawService {
 public:
  // The environment must outlive it.
  explicit Service(CallEnvironment& environment);
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RPC_SERVICE_H_
