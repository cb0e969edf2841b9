#include "server/grpc/server.h"

#include <grpc/support/log.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "base/endpoint.h"
#include "base/log.h"
#include "base/text.h"
#include "server/api/authorizer.h"
#include "server/api/watchdog.h"
#include "server/grpc/acceptor.h"
#include "server/grpc/health.h"
#include "server/grpc/service.h"
#include "server/metrics/metrics.h"

namespace snapgraph {
namespace {

constexpr int kMaxRequestBytes = 64 << 20;
constexpr size_t kHealthConnections = 128;

// A library might take a bare port to mean every interface.
absl::Status CheckAddress(const std::string& address) {
  const size_t colon = address.rfind(':');
  uint32_t port = 0;
  if (colon == 0 || colon == std::string::npos ||
      !absl::SimpleAtoi(address.substr(colon + 1), &port) || port > 65535) {
    return InvalidArgument("%s is not an address; write HOST:PORT, as in 127.0.0.1:50051",
                           Quoted(address));
  }
  return absl::OkStatus();
}

std::string WithPort(const std::string& address, int port) {
  return absl::StrFormat("%s:%d", address.substr(0, address.rfind(':')), port);
}

// So that all of the log is one structured line an event.
void RouteLibraryLogs() {
  gpr_set_log_function([](gpr_log_func_args* entry) {
    Log(entry->severity == GPR_LOG_SEVERITY_ERROR ? Severity::kWarning : Severity::kInfo, "grpc",
        {{"message", entry->message}});
  });
  google::protobuf::SetLogHandler(
      [](google::protobuf::LogLevel, const char*, int, const std::string& message) {
        Log(Severity::kWarning, "protobuf", {{"message", message}});
      });
}

void Tune(grpc::ServerBuilder& builder, const AdmissionLimits& limits) {
  // Pings find a client that vanished.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kSilentPeerMilliseconds);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // And the clients' pings find a server that froze.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 500);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  // gRPC hands over all connections' calls through one queue. This bounds the delay that one
  // connection's burst causes the others.
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS,
                             static_cast<int>(limits.connection_calls));
  // gRPC would unpack a message, even a health check, before it measures it.
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  for (const auto algorithm : {GRPC_COMPRESS_DEFLATE, GRPC_COMPRESS_GZIP})
    builder.SetCompressionAlgorithmSupportStatus(algorithm, false);
  builder.SetMaxReceiveMessageSize(kMaxRequestBytes);
  // The memory bounds messages that are still arriving, since gRPC checks a message's size only
  // once it is whole. The threads are for reflection streams, which take one each.
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(TransportBytes(limits)).SetMaxThreads(16));
}

bool IsHealthCheck(std::string_view path) {
  return path == kHealthCheckPath || path == kHealthWatchPath;
}

// Every call to every service passes this before its request is read.
absl::Status CheckHeaders(const Authorizer& authorizer, Metrics& metrics, std::string_view path,
                          std::string_view authorization) {
  if (IsHealthCheck(path)) return absl::OkStatus();
  static constexpr Access kReflection{Role::kRead};
  const Method* const method = FindMethod(path);
  const Access* access = method == nullptr ? nullptr : &method->access;
  if (path == "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo")
    access = &kReflection;
  absl::Status status = authorizer.Authorize(access, authorization).status();
  if (!status.ok()) metrics.RecordRefusal(method, status.code());
  return status;
}

absl::Status AllowOnlyHealthChecks(std::string_view path, std::string_view /*authorization*/) {
  if (IsHealthCheck(path)) return absl::OkStatus();
  return absl::PermissionDeniedError("this address answers health checks only");
}

// One address that the server listens at.
struct Port {
  void Start() const {
    acceptor->Start([target = entry.get()](int listener, int connection) {
      grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters parameters{
          listener, connection};
      target->HandleNewConnection(&parameters);
    });
  }

  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> entry;
  std::unique_ptr<Acceptor> acceptor;
};

absl::StatusOr<Port> OpenPort(grpc::ServerBuilder& builder, std::string_view flag,
                              const std::string& address, size_t connections,
                              const std::optional<TlsFiles>& tls, CallCheck check) {
  SG_ASSIGN_OR_RETURN(const auto credentials, GuardedCredentials(tls, std::move(check)));
  absl::StatusOr<std::unique_ptr<Acceptor>> acceptor = Acceptor::Listen(address, connections);
  if (!acceptor.ok()) {
    return Error(absl::StatusCode::kFailedPrecondition,
                 "cannot listen at %s: %s; stop what is using it, or give %s a free HOST:PORT",
                 Quoted(address), acceptor.status().message(), flag);
  }
  using Type = grpc::ServerBuilder::experimental_type::ExternalConnectionType;
  return Port{builder.experimental().AddExternalConnectionAcceptor(Type::FROM_FD, credentials),
              *std::move(acceptor)};
}

}  // namespace

uint64_t TransportBytes(const AdmissionLimits& limits) {
  return limits.request_bytes + 2 * uint64_t{kMaxRequestBytes};
}

absl::Status ServerOptions::Validate() const {
  for (const std::optional<std::string>& address : {std::optional(listen), metrics, health}) {
    if (address) SG_RETURN_IF_ERROR(CheckAddress(*address));
  }
  if (tokens || allow_anonymous || IsLoopback(listen)) return absl::OkStatus();
  return Error(absl::StatusCode::kFailedPrecondition,
               "anyone who can reach %s could read, change and drop every graph; give --tokens "
               "FILE, or accept that with --allow-anonymous",
               Quoted(listen));
}

struct Server::State {
  State(Engine& engine, const ServerOptions& given)
      : options(given),
        admission(given.limits, engine.memory()),
        watchdog(admission, engine),
        metrics(engine, admission, watchdog),
        authorizer(engine.store().database().read_only()),
        calls{engine, metrics, admission, authorizer},
        service(calls),
        health(admission) {}

  const ServerOptions options;
  Admission admission;
  Watchdog watchdog;
  Metrics metrics;
  Authorizer authorizer;
  CallEnvironment calls;
  Service service;
  HealthService health;
  std::unique_ptr<grpc::Server> server;
  std::vector<Port> ports;
  std::string address;
  std::string metrics_address;
  std::string health_address;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(Engine& engine,
                                                      const ServerOptions& options) {
  SG_RETURN_IF_ERROR(options.Validate());
  auto state = std::make_unique<State>(engine, options);
  if (engine.cluster() != nullptr) state->health.Enter(HealthService::Stage::kUnready);
  if (options.tokens) SG_RETURN_IF_ERROR(state->authorizer.ReadTokens(*options.tokens));
  if (options.metrics) {
    SG_ASSIGN_OR_RETURN(const int port, state->metrics.Expose(*options.metrics));
    state->metrics_address = WithPort(*options.metrics, port);
  }

  RouteLibraryLogs();
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  const auto check =
      std::bind_front(CheckHeaders, std::cref(state->authorizer), std::ref(state->metrics));
  SG_ASSIGN_OR_RETURN(state->ports.emplace_back(),
                      OpenPort(builder, "--listen", options.listen, options.limits.connections,
                               options.tls, check));
  state->address = WithPort(options.listen, state->ports.back().acceptor->port());
  if (options.health) {
    SG_ASSIGN_OR_RETURN(state->ports.emplace_back(),
                        OpenPort(builder, "--health", *options.health, kHealthConnections,
                                 std::nullopt, AllowOnlyHealthChecks));
    state->health_address = WithPort(*options.health, state->ports.back().acceptor->port());
  }
  Tune(builder, options.limits);
  builder.RegisterService(&state->service);
  builder.RegisterService(&state->health);
  state->server = builder.BuildAndStart();
  if (!state->server) return absl::InternalError("gRPC did not start; the log above says why");
  for (const Port& port : state->ports) port.Start();
  if (options.tokens && !options.tls && !IsLoopback(options.listen))
    Log(Severity::kWarning, "no_tls",
        {{"message", "tokens and graphs cross the network unencrypted"}});
  return std::unique_ptr<Server>(new Server(std::move(state)));
}

Server::Server(std::unique_ptr<State> state) : state_(std::move(state)) {}

void Server::SetReady(bool is_ready) {
  state_->health.Enter(is_ready ? HealthService::Stage::kServing : HealthService::Stage::kUnready);
}

absl::Status Server::ReloadTokens() {
  if (!state_->options.tokens)
    return absl::FailedPreconditionError("the server was started without --tokens");
  SG_RETURN_IF_ERROR(state_->authorizer.ReadTokens(*state_->options.tokens));
  state_->admission.CancelCalls([](const OpenCall& call) { return call.authorize(); });
  return absl::OkStatus();
}

Server::~Server() {
  for (Port& port : state_->ports) port.acceptor.reset();
  state_->health.Enter(HealthService::Stage::kStopping);
  state_->server->Shutdown(std::chrono::system_clock::now() + state_->options.grace);
}

const std::string& Server::health_address() const { return state_->health_address; }
const std::string& Server::address() const { return state_->address; }
const std::string& Server::metrics_address() const { return state_->metrics_address; }

}  // namespace snapgraph
