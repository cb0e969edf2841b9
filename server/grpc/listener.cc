#include "server/grpc/listener.h"

#include <grpc/grpc.h>
#include <grpc/grpc_security.h>
#include <grpcpp/security/server_credentials.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#include <cstdlib>
#include <span>
#include <utility>

#include "base/endpoint.h"
#include "base/text.h"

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

// gRPC would report any of this as a port that cannot be bound.
absl::Status CheckTlsFiles(const TlsFiles& tls) {
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context(SSL_CTX_new(TLS_server_method()),
                                                                  SSL_CTX_free);
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return 0; });
  absl::Status status;
  if (SSL_CTX_use_certificate_chain_file(context.get(), tls.certificate.c_str()) != 1) {
    status = InvalidArgument("%s is not a certificate in PEM; check --tls-cert",
                             Quoted(tls.certificate));
  } else if (SSL_CTX_use_PrivateKey_file(context.get(), tls.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
             SSL_CTX_check_private_key(context.get()) != 1) {
    status = InvalidArgument(
        "%s is not the certificate's key, in PEM and without a password; check --tls-key",
        Quoted(tls.key));
  } else if (!tls.client_ca.empty() &&
             SSL_CTX_load_verify_file(context.get(), tls.client_ca.c_str()) != 1) {
    status = InvalidArgument("%s holds no certificates in PEM; check --tls-client-ca",
                             Quoted(tls.client_ca));
  }
  ERR_clear_error();
  return status;
}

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
  SG_RETURN_IF_ERROR(CheckTlsFiles(*tls));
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
