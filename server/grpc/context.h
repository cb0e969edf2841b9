#ifndef SNAPGRAPH_SERVER_GRPC_CONTEXT_H_
#define SNAPGRAPH_SERVER_GRPC_CONTEXT_H_

#include <grpcpp/server_context.h>

#include <functional>

#include "absl/status/status.h"
#include "base/fair_queue.h"

namespace snapgraph {

// Names the caller's connection.
Flow ConnectionOf(grpc::CallbackServerContext& context);

// For OpenCall::cancel.
std::function<void(const absl::Status&)> CancellerOf(grpc::CallbackServerContext& context);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRPC_CONTEXT_H_
