#include "server/grpc/listener.h"

#include <grpc/grpc.h>
#include <grpc/grpc_security.h>
#include <grpcpp/security/server_credentials.h>

#include <cstdlib>
#include <span>
#include <utility>

#include "base/endpoint.h"

namespace snapgraph {
namespace {

std::string_view ViewOf(const grpc_slice& slice) {
  return {reinterpret_cast<const char*>(GRPC_SLICE_START_PTR(slice)), GRPC_SLICE_LENGTH(slice)};
}

void ProcessHeaders(void* check, grpc_auth_context* /*context*/, const grpc_metadata* headers,
                    size_t count, grpc_process_auth_metadata_done_cb done, void* call) {
  std::string_view path;
  std::string_view authorization;
  for (const grpc_metadata& header : std::span(headers, count)) {
    if (ViewOf(header.key) == ":path") path = ViewOf(header.value);
    if (ViewOf(header.key) == "authorization") authorization = ViewOf(header.value);
  }
  const absl::Status status = (*static_cast<CallCheck*>(check))(path, authorization);
  done(call, nullptr, 0, nullptr, 0, static_cast<grpc_status_code>(status.code()),
       std::string(status.message()).c_str());
}

// gRPC's C++ credentials take such a check only with TLS, and its C core also without.
class CoreCredentials final : public grpc::ServerCredentials {
 public:
  CoreCredentials(absl::FunctionRef<grpc_server_credentials*()> create, CallCheck check)
      : core_(create()) {
    grpc_server_credentials_set_auth_metadata_processor(
        core_, {ProcessHeaders, [](void* state) { delete static_cast<CallCheck*>(state); },
                new CallCheck(std::move(check))});
  }
  CoreCredentials(const CoreCredentials&) = delete;
  ~CoreCredentials() override { grpc_server_credentials_release(core_); }

  void SetAuthMetadataProcessor(
      const std::shared_ptr<grpc::AuthMetadataProcessor>& /*processor*/) override {
    std::abort();
  }

 private:
  int AddPortToServer(const std::string& address, grpc_server* server) override {
    return grpc_server_add_http2_port(server, address.c_str(), core_);
  }

  grpc_server_credentials* const core_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> GuardedCredentials(
    const std::optional<TlsFiles>& tls, CallCheck check) {
  if (!tls)
    return std::make_shared<CoreCredentials>(
        [] { return grpc_insecure_server_credentials_create(); }, std::move(check));
  SG_ASSIGN_OR_RETURN(const std::string certificate,
                      ReadCredential("certificate", tls->certificate));
  SG_ASSIGN_OR_RETURN(const std::string key, ReadCredential("key", tls->key));
  const bool mutual = !tls->client_ca.empty();
  SG_ASSIGN_OR_RETURN(const std::string roots,
                      mutual ? ReadCredential("clients' CA", tls->client_ca) : std::string());
  // gRPC would report a bad file as a port that cannot be bound.
  SG_RETURN_IF_ERROR(LoadTlsContext(*tls).status());
  const auto create = [&] {
    grpc_ssl_pem_key_cert_pair pair{key.c_str(), certificate.c_str()};
    return grpc_ssl_server_credentials_create_ex(
        mutual ? roots.c_str() : nullptr, &pair, 1,
        mutual ? GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY
               : GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE,
        nullptr);
  };
  return std::make_shared<CoreCredentials>(create, std::move(check));
}

}  // namespace snapgraph
