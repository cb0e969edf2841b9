#ifndef SNAPGRAPH_SERVER_SERVER_H_
#define SNAPGRAPH_SERVER_SERVER_H_

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "base/status.h"
#include "server/api/admission.h"
#include "server/http/origins.h"
#include "server/net/tls.h"
#include "server/runtime/engine.h"

namespace snapgraph {

struct ServerOptions {
  // HOST:PORT. Port 0 picks a free one.
  std::string listen = "127.0.0.1:50051";
  std::optional<std::string> metrics = "127.0.0.1:9464";

  // How long running calls may go on once the server is stopping.
  std::chrono::milliseconds grace = std::chrono::seconds(5);

  // A second address, always without TLS, that answers health checks only.
  std::optional<std::string> health;

  std::optional<std::string> http;
  OriginPolicy origins;  // Only its lists count.
  size_t http_threads = 1;

  std::optional<TlsFiles> tls;
  std::optional<std::filesystem::path> tokens;
  bool allow_anonymous = false;  // Off loopback without tokens.
  AdmissionLimits limits;

  // Whether the addresses are well formed and safe to serve at, which needs no store to tell.
  absl::Status Validate() const;

  // One that takes calls from other machines, or null.
  const std::string* ExposedAddress() const;
};

// An engine served over gRPC and HTTP, with health checks and Prometheus metrics.
class Server {
 public:
  // The engine must outlive the server.
  static absl::StatusOr<std::unique_ptr<Server>> Start(Engine& engine,
                                                       const ServerOptions& options);

  // Refuses new calls, waits out the grace period for those running, and cancels the rest.
  ~Server();

  // What it tells health checks. It serves on either way. In a cluster it begins as not ready.
  void SetReady(bool is_ready);

  // Reads the tokens again, and cancels the calls that they no longer allow. On an error, the old
  // ones stay.
  absl::Status ReloadTokens();

  // With the ports that were bound; empty for what is off.
  struct Addresses {
    std::string grpc;
    std::string http;
    std::string metrics;
    std::string health;
  };

  const Addresses& addresses() const;

 private:
  struct State;
  explicit Server(std::unique_ptr<State> state);

  const std::unique_ptr<State> state_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_SERVER_H_
