#include "server/grpc/context.h"

#include <grpc/grpc.h>

#include <memory>
#include <string>

#include "absl/hash/hash.h"

namespace snapgraph {

Flow ConnectionOf(const grpc::CallbackServerContext& context) {
  return absl::HashOf(context.peer());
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
