#ifndef SNAPGRAPH_SERVER_GRPC_GRPC_SERVER_H_
#define SNAPGRAPH_SERVER_GRPC_GRPC_SERVER_H_

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>

#include "server/calls/call.h"
#include "server/net/acceptor.h"
#include "server/net/tls.h"

namespace snapgraph {

// The memory that gRPC may take for connections and for messages that are still arriving.
uint64_t TransportBytes(const AdmissionLimits& limits);

// The method table over gRPC, with the health and reflection services.
class GrpcServer {
 public:
  // `health` may be null; it answers health checks only, without TLS. The environment must outlive
  // the server.
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(CallEnvironment& environment,
                                                           std::unique_ptr<Acceptor> calls,
                                                           std::unique_ptr<Acceptor> health,
                                                           const std::optional<TlsFiles>& tls,
                                                           bool is_ready);
  ~GrpcServer();

  void SetReady(bool is_ready);

  // Refuses new calls, waits for those running until the deadline, and cancels the rest.
  void Stop(std::chrono::system_clock::time_point deadline);

 private:
  struct State;
  explicit GrpcServer(std::unique_ptr<State> state);

  const std::unique_ptr<State> state_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRPC_GRPC_SERVER_H_
