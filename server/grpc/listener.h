#ifndef SNAPGRAPH_SERVER_GRPC_LISTENER_H_
#define SNAPGRAPH_SERVER_GRPC_LISTENER_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/status.h"
#include "server/net/tls.h"

namespace grpc {
class ServerCredentials;
}  // namespace grpc

namespace snapgraph {

// Must not block.
using CallCheck =
    std::function<absl::Status(std::string_view path, std::string_view authorization)>;

// Credentials for one port, which end any call that fails `check` as soon as its headers have come.
absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> GuardedCredentials(
    const std::optional<TlsFiles>& tls, CallCheck check);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRPC_LISTENER_H_
