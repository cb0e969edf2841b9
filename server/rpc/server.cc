#include "server/rpc/server.h"

#include <grpc/support/log.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>

#include <cstdint>
#include <utility>

#include "absl/strings/numbers.h"
#include "base/log.h"
#include "base/text.h"
#include "server/rpc/metrics.h"
#include "server/rpc/service.h"

namespace snapgraph {
namespace {

constexpr int kMaxRequestBytes = 64 << 20;

// Both libraries would take a bare port to mean every interface.
absl::StatusOr<std::string> HostOf(const std::string& address) {
  const size_t colon = address.rfind(':');
  uint32_t port = 0;
  if (colon == 0 || colon == std::string::npos ||
      !absl::SimpleAtoi(address.substr(colon + 1), &port) || port > 65535) {
    return InvalidArgument("%s is not an address; write HOST:PORT, as in 127.0.0.1:50051",
                           Quoted(address));
  }
  return address.substr(0, colon);
}

}  // namespace

struct Server::State {
  State(Engine& engine, std::chrono::milliseconds grace_period)
      : service(engine, metrics), grace(grace_period) {}

  Metrics metrics;
  Service service;
  std::chrono::milliseconds grace;
  std::unique_ptr<grpc::Server> server;
  std::string address;
  std::string metrics_address;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(Engine& engine,
                                                      const ServerOptions& options) {
  SG_ASSIGN_OR_RETURN(const std::string host, HostOf(options.listen));
  auto state = std::make_unique<State>(engine, options.grace);
  if (options.metrics) {
    SG_ASSIGN_OR_RETURN(const std::string metrics_host, HostOf(*options.metrics));
    SG_ASSIGN_OR_RETURN(const int port, state->metrics.Expose(*options.metrics));
    state->metrics_address = absl::StrFormat("%s:%d", metrics_host, port);
  }

  gpr_set_log_function([](gpr_log_func_args* entry) {
    Log(entry->severity == GPR_LOG_SEVERITY_ERROR ? Severity::kError : Severity::kInfo, "grpc",
        {{"message", entry->message}});
  });
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  int port = 0;
  builder.AddListeningPort(options.listen, grpc::InsecureServerCredentials(), &port);
  // By default a second server would silently share the port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // Pings find a client that vanished, whose calls would otherwise hold their snapshots for hours.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 600'000);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.SetMaxReceiveMessageSize(kMaxRequestBytes);
  builder.RegisterService(&state->service);
  state->server = builder.BuildAndStart();
  if (!state->server) {
    return Error(absl::StatusCode::kFailedPrecondition,
                 "cannot listen at %s; stop what is using it, or give --listen a free HOST:PORT",
                 Quoted(options.listen));
  }
  state->server->GetHealthCheckService()->SetServingStatus(v1::Snapgraph::service_full_name(),
                                                           true);
  state->address = absl::StrFormat("%s:%d", host, port);
  return std::unique_ptr<Server>(new Server(std::move(state)));
}

Server::Server(std::unique_ptr<State> state) : state_(std::move(state)) {}

Server::~Server() {
  state_->server->GetHealthCheckService()->Shutdown();
  state_->server->Shutdown(std::chrono::system_clock::now() + state_->grace);
}

const std::string& Server::address() const { return state_->address; }
const std::string& Server::metrics_address() const { return state_->metrics_address; }

}  // namespace snapgraph
