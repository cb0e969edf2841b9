#ifndef SNAPGRAPH_SERVER_GRPC_SERVICE_H_
#define SNAPGRAPH_SERVER_GRPC_SERVICE_H_

#include "server/calls/call.h"
#include "server/grpc/raw_services.h"

namespace snapgraph {

// Serves the method table over gRPC. The environment must outlive the services.
void AddMethods(CallEnvironment& environment, RawServices& services);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRPC_SERVICE_H_
