#ifndef SNAPGRAPH_SERVER_GRPC_SERVICE_H_
#define SNAPGRAPH_SERVER_GRPC_SERVICE_H_

#include "server/calls/call.h"
#include "server/grpc/raw_service.h"

namespace snapgraph {

// Serves the method table over gRPC. gRPC's threads only pass messages along; they never wait.
class Service final : public RawService {
 public:
  // The environment must outlive it.
  explicit Service(CallEnvironment& environment);
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRPC_SERVICE_H_
