#include "server/grpc/context.h"

#include <grpc/grpc.h>
#include <grpc/grpc_security.h>

#include <memory>
#include <string>

#include "absl/hash/hash.h"

namespace snapgraph {

Flow ConnectionOf(grpc::CallbackServerContext& context) {
  const std::string peer = context.peer();
  if (!peer.starts_with("unix:")) return absl::HashOf(peer);
  // Such peers have no names, but a connection's calls share one security context.
  grpc_auth_context* const security = grpc_call_auth_context(context.c_call());
  const Flow flow = absl::HashOf(security);
  grpc_auth_context_release(security);
  return flow;
}

std::function<void(const absl::Status&)> CancellerOf(grpc::CallbackServerContext& context) {
  grpc_call_ref(context.c_call());
  return [call = std::shared_ptr<grpc_call>(context.c_call(), grpc_call_unref)](
             const absl::Status& status) {
    grpc_call_cancel_with_status(call.get(), static_cast<grpc_status_code>(status.code()),
                                 std::string(status.message()).c_str(), nullptr);
  };
}

}  // namespace snapgraph
