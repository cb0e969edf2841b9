#include "server/grpc/grpc_server.h"

#include <grpc/support/log.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>

#include <functional>
#include <utility>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "base/log.h"
#include "server/api/message_size.h"
#include "server/grpc/health.h"
#include "server/grpc/listener.h"
#include "server/grpc/service.h"

namespace snapgraph {
namespace {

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
  builder.SetMaxReceiveMessageSize(static_cast<int>(kMaxRequestBytes));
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

absl::StatusOr<Port> OpenPort(grpc::ServerBuilder& builder, std::unique_ptr<Acceptor> acceptor,
                              const std::optional<TlsFiles>& tls, CallCheck check) {
  SG_ASSIGN_OR_RETURN(const auto credentials, GuardedCredentials(tls, std::move(check)));
  using Type = grpc::ServerBuilder::experimental_type::ExternalConnectionType;
  return Port{builder.experimental().AddExternalConnectionAcceptor(Type::FROM_FD, credentials),
              std::move(acceptor)};
}

}  // namespace

uint64_t TransportBytes(const AdmissionLimits& limits) {
  return limits.request_bytes + 2 * kMaxRequestBytes;
}

struct GrpcServer::State {
  explicit State(CallEnvironment& environment) : health(environment.admission, services) {
    AddMethods(environment, services);
  }

  RawServices services;
  HealthService health;
  std::unique_ptr<grpc::Server> server;
  std::vector<Port> ports;
};

GrpcServer::GrpcServer(std::unique_ptr<State> state) : state_(std::move(state)) {}
GrpcServer::~GrpcServer() = default;

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(CallEnvironment& environment,
                                                              std::unique_ptr<Acceptor> calls,
                                                              std::unique_ptr<Acceptor> health,
                                                              const std::optional<TlsFiles>& tls,
                                                              bool is_ready) {
  std::unique_ptr<GrpcServer> started(new GrpcServer(std::make_unique<State>(environment)));
  State& state = *started->state_;
  started->SetReady(is_ready);
  RouteLibraryLogs();
  // Debian builds Abseil for debugging, and it would trace each lock that gRPC takes.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  const auto check = std::bind_front(CheckHeaders, std::cref(environment.authorizer),
                                     std::ref(environment.metrics));
  SG_ASSIGN_OR_RETURN(state.ports.emplace_back(), OpenPort(builder, std::move(calls), tls, check));
  if (health) {
    SG_ASSIGN_OR_RETURN(state.ports.emplace_back(),
                        OpenPort(builder, std::move(health), std::nullopt, AllowOnlyHealthChecks));
  }
  Tune(builder, environment.admission.limits());
  state.services.Register(builder);
  state.server = builder.BuildAndStart();
  if (!state.server) return absl::InternalError("gRPC did not start; the log above says why");
  state.services.Start(TransportThreads(environment.engine.queries().threads()));
  for (const Port& port : state.ports) port.Start();
  return started;
}

void GrpcServer::SetReady(bool is_ready) {
  state_->health.Enter(is_ready ? HealthService::Stage::kServing : HealthService::Stage::kUnready);
}

void GrpcServer::Stop(std::chrono::system_clock::time_point deadline) {
  for (Port& port : state_->ports) port.acceptor.reset();
  state_->health.Enter(HealthService::Stage::kStopping);
  state_->server->Shutdown(deadline);
  state_->services.Stop();
}

}  // namespace snapgraph
