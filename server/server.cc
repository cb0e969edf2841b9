#include "server/server.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <utility>

#include "absl/strings/numbers.h"
#include "base/endpoint.h"
#include "base/log.h"
#include "base/text.h"
#include "server/api/authorizer.h"
#include "server/api/watchdog.h"
#include "server/grpc/grpc_server.h"
#include "server/http/http_server.h"
#include "server/http/routes.h"
#include "server/metrics/metrics.h"

namespace snapgraph {
namespace {

// For each of the addresses that need no token.
constexpr size_t kSideConnections = 128;

// A library might take a bare port to mean every interface.
absl::Status CheckAddress(const std::string& address) {
  if (address.starts_with(kUnixScheme) && address.size() > kUnixScheme.size())
    return absl::OkStatus();
  const size_t colon = address.rfind(':');
  uint32_t port = 0;
  if (colon == 0 || colon == std::string::npos ||
      !absl::SimpleAtoi(address.substr(colon + 1), &port) || port > 65535) {
    return InvalidArgument("%s is not an address; write HOST:PORT, as in 127.0.0.1:50051",
                           Quoted(address));
  }
  return absl::OkStatus();
}

// Null for an address that is off.
absl::StatusOr<std::unique_ptr<Acceptor>> Bind(std::string_view flag,
                                               const std::optional<std::string>& address,
                                               std::shared_ptr<ConnectionLimit> limit,
                                               std::string& bound) {
  if (!address) return nullptr;
  SG_ASSIGN_OR_RETURN(std::unique_ptr<Acceptor> acceptor,
                      Acceptor::Listen(flag, *address, std::move(limit)));
  bound = acceptor->address();
  return acceptor;
}

}  // namespace

absl::Status ServerOptions::Validate() const {
  for (const std::optional<std::string>& address : {std::optional(listen), metrics, health, http}) {
    if (address) SG_RETURN_IF_ERROR(CheckAddress(*address));
  }
  SG_RETURN_IF_ERROR(origins.Validate());
  const std::string* const exposed = ExposedAddress();
  if (tokens || allow_anonymous || exposed == nullptr) return absl::OkStatus();
  return Error(absl::StatusCode::kFailedPrecondition,
               "anyone who can reach %s could read, change and drop every graph; give --tokens "
               "FILE, or accept that with --allow-anonymous",
               Quoted(*exposed));
}

const std::string* ServerOptions::ExposedAddress() const {
  if (!IsLoopback(listen)) return &listen;
  return http && !IsLoopback(*http) ? &*http : nullptr;
}

struct Server::State {
  State(Engine& engine, const ServerOptions& given)
      : options(given),
        admission(given.limits, engine.memory()),
        watchdog(admission, engine),
        metrics(engine, admission, watchdog),
        authorizer(engine.store().database().read_only()),
        calls{engine, metrics, admission, authorizer},
        is_ready(engine.cluster() == nullptr) {}

  absl::Status StartHttp(std::unique_ptr<Acceptor> acceptor) {
    OriginPolicy policy = options.origins;
    policy.is_loopback = IsLoopback(*options.http);
    policy.has_tokens = options.tokens.has_value();
    const HttpServer::Options settings{options.http_threads, options.limits.idle, options.tls};
    SG_ASSIGN_OR_RETURN(http, HttpServer::Start(std::move(acceptor), settings,
                                                ApiRoutes(calls, std::move(policy),
                                                          [this] { return is_ready.load(); })));
    return absl::OkStatus();
  }

  std::unique_ptr<HttpServer> http;  // First, since the watchdog may still be cancelling a call.
  const ServerOptions options;
  Admission admission;
  Watchdog watchdog;
  Metrics metrics;
  Authorizer authorizer;
  CallEnvironment calls;
  std::atomic<bool> is_ready;
  std::unique_ptr<GrpcServer> grpc;
  std::unique_ptr<HttpServer> scrapes;
  Addresses addresses;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(Engine& engine,
                                                      const ServerOptions& options) {
  SG_RETURN_IF_ERROR(options.Validate());
  std::unique_ptr<Server> server(new Server(std::make_unique<State>(engine, options)));
  State& state = *server->state_;
  if (options.tokens) SG_RETURN_IF_ERROR(state.authorizer.ReadTokens(*options.tokens));

  const auto shared = std::make_shared<ConnectionLimit>(options.limits.connections);
  const auto own = [] { return std::make_shared<ConnectionLimit>(kSideConnections); };
  Addresses& bound = state.addresses;
  SG_ASSIGN_OR_RETURN(auto scrapes, Bind("--metrics", options.metrics, own(), bound.metrics));
  SG_ASSIGN_OR_RETURN(auto calls, Bind("--listen", options.listen, shared, bound.grpc));
  SG_ASSIGN_OR_RETURN(auto health, Bind("--health", options.health, own(), bound.health));
  SG_ASSIGN_OR_RETURN(auto http, Bind("--http", options.http, shared, bound.http));

  SG_ASSIGN_OR_RETURN(
      state.grpc, GrpcServer::Start(state.calls, std::move(calls), std::move(health), options.tls,
                                    state.is_ready));
  if (http) SG_RETURN_IF_ERROR(state.StartHttp(std::move(http)));
  if (scrapes) {
    SG_ASSIGN_OR_RETURN(state.scrapes,
                        HttpServer::Start(std::move(scrapes), {.idle = std::chrono::seconds(10)},
                                          MetricsRoutes(state.metrics)));
  }
  if (options.tokens && !options.tls && options.ExposedAddress() != nullptr)
    Log(Severity::kWarning, "no_tls",
        {{"message", "tokens and graphs cross the network unencrypted"}});
  return server;
}

Server::Server(std::unique_ptr<State> state) : state_(std::move(state)) {}

Server::~Server() {
  const std::chrono::milliseconds grace = state_->options.grace;
  if (state_->http) state_->http->Stop(grace);
  if (state_->grpc) state_->grpc->Stop(std::chrono::system_clock::now() + grace);
  if (state_->http) state_->http->Join();
}

void Server::SetReady(bool is_ready) {
  state_->is_ready = is_ready;
  state_->grpc->SetReady(is_ready);
}

absl::Status Server::ReloadTokens() {
  if (!state_->options.tokens)
    return absl::FailedPreconditionError("the server was started without --tokens");
  SG_RETURN_IF_ERROR(state_->authorizer.ReadTokens(*state_->options.tokens));
  state_->admission.CancelCalls([](const OpenCall& call) { return call.authorize(); });
  return absl::OkStatus();
}

const Server::Addresses& Server::addresses() const { return state_->addresses; }

}  // namespace snapgraph
