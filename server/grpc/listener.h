#ifndef SNAPGRAPH_SERVER_GRPC_LISTENER_H_
#define SNAPGRAPH_SERVER_GRPC_LISTENER_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/status.h"

namespace grpc {
class ServerCredentials;
}  // namespace grpc

namespace snapgraph {

// Paths of PEM files.
struct TlsFiles {
  std::string certificate;  // With its chain.
  std::string key;
  std::string client_ca;  // Unless empty, clients must show a certificate that it signed.
};

// Must not block.
using CallCheck =
    std::function<absl::Status(std::string_view path, std::string_view authorization)>;

// Credentials for one port, which end any call that fails `check` as soon as its headers have come.
absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> GuardedCredentials(
    const std::optional<TlsFiles>& tls, CallCheck check);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRPC_LISTENER_H_
