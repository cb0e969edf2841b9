#include "client/cpp/channel.h"

#include <google/protobuf/descriptor.pb.h>
#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "base/endpoint.h"
#include "base/text.h"
#include "proto/service.h"

namespace snapgraph {
namespace {

std::string ServiceConfig() {
  const auto& service = SnapgraphService();
  std::vector<std::string> repeatable;
  for (int i = 0; i < service.method_count(); ++i) {
    const auto& method = *service.method(i);
    if (method.options().idempotency_level() == google::protobuf::MethodOptions::IDEMPOTENT)
      repeatable.push_back(absl::StrFormat(R"({"service": "%s", "method": "%s"})",
                                           service.full_name(), method.name()));
  }
  return absl::StrFormat(R"({
    "loadBalancingConfig": [{"round_robin": {}}],
    "methodConfig": [{
      "name": [%s],
      "retryPolicy": {"maxAttempts": 3, "initialBackoff": "0.05s", "maxBackoff": "0.5s",
                      "backoffMultiplier": 4, "retryableStatusCodes": ["UNAVAILABLE"]}}]})",
                         absl::StrJoin(repeatable, ","));
}

absl::StatusOr<std::string> ReadToken(const ClientOptions& options) {
  if (options.token.empty() && options.token_file.empty()) return "";
  SG_ASSIGN_OR_RETURN(const std::string text, options.token.empty()
                                                  ? ReadCredential("token", options.token_file)
                                                  : options.token);
  std::string token(absl::StripAsciiWhitespace(absl::StripPrefix(text, "\xEF\xBB\xBF")));
  if (!token.empty() && std::ranges::all_of(token, absl::ascii_isgraph)) return token;
  return InvalidArgument("a token is one word of ASCII; give it alone, without its role");
}

// The CAs in the files that OpenSSL's variable and gRPC's name; gRPC would read only its own. Empty
// stands for the system's CAs.
std::string RootsFromEnvironment() {
  std::string roots;
  for (const char* name : {"SSL_CERT_FILE", "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH"}) {
    const char* path = std::getenv(name);
    if (path == nullptr) continue;
    if (const auto pem = ReadCredential("CA", path); pem.ok()) roots += *pem + "\n";
  }
  return roots;
}

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> TlsCredentials(
    const ClientOptions& options) {
  if (options.cert_file.empty() != options.key_file.empty())
    return InvalidArgument("mutual TLS needs both a certificate and its key");
  grpc::SslCredentialsOptions ssl;
  for (const auto& [what, path, pem] : {std::tuple("CA", &options.ca_file, &ssl.pem_root_certs),
                                        {"certificate", &options.cert_file, &ssl.pem_cert_chain},
                                        {"key", &options.key_file, &ssl.pem_private_key}}) {
    if (path->empty()) continue;
    SG_ASSIGN_OR_RETURN(*pem, ReadCredential(what, *path));
    if (pem->find("-----BEGIN ") == std::string::npos)
      return InvalidArgument("the %s in %s is not in PEM; convert it", what, Quoted(*path));
  }
  if (options.ca_file.empty()) ssl.pem_root_certs = RootsFromEnvironment();
  return grpc::SslCredentials(ssl);
}

}  // namespace

ClientOptions ClientOptions::FromEnvironment() {
  const auto get = [](const std::string& name) {
    const char* value = std::getenv(("SNAPGRAPH_" + name).c_str());
    return std::string(value == nullptr ? "" : value);
  };
  ClientOptions options{.token = get("TOKEN"),
                        .token_file = get("TOKEN_FILE"),
                        .ca_file = get("CA_FILE"),
                        .cert_file = get("CERT_FILE"),
                        .key_file = get("KEY_FILE")};
  if (!get("SERVER").empty()) options.address = get("SERVER");
  // A word that is neither yes nor no gives the safer of the two.
  if (!absl::SimpleAtob(get("TLS"), &options.tls)) options.tls = !get("TLS").empty();
  if (!absl::SimpleAtob(get("PLAINTEXT"), &options.plaintext)) options.plaintext = false;
  return options;
}

absl::StatusOr<ClientChannel> OpenChannel(const ClientOptions& options) {
  SG_ASSIGN_OR_RETURN(const std::string token, ReadToken(options));
  const bool tls = options.tls || !(options.ca_file + options.cert_file + options.key_file).empty();
  if (!token.empty() && !tls && !options.plaintext && !IsLoopback(options.address)) {
    return InvalidArgument(
        "the token would travel to %s unencrypted; use --tls or --ca-file, or allow that with "
        "--plaintext",
        Quoted(options.address));
  }
  SG_ASSIGN_OR_RETURN(const auto credentials,
                      tls ? TlsCredentials(options) : grpc::InsecureChannelCredentials());
  grpc::ChannelArguments arguments;
  // gRPC would send even loopback calls, unencrypted, through $http_proxy.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 5000);
  // A frozen server keeps its sockets open, so only an unanswered ping tells it from a busy one.
  // The timeout exceeds the 5 s between gRPC's reads while the program is not inside a call.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 10'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 10'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);  // No limit, for long calls.
  arguments.SetServiceConfigJSON(ServiceConfig());
  return ClientChannel{grpc::CreateCustomChannel(options.address, credentials, arguments),
                       token.empty() ? "" : "Bearer " + token};
}

}  // namespace snapgraph
