#include "server/net/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include "base/text.h"

namespace snapgraph {

absl::StatusOr<TlsContext> LoadTlsContext(const TlsFiles& tls) {
  TlsContext context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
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
  SG_RETURN_IF_ERROR(status);
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  if (!tls.client_ca.empty()) {
    SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
    SSL_CTX_set_client_CA_list(context.get(), SSL_load_client_CA_file(tls.client_ca.c_str()));
    // Without one, OpenSSL fails the handshake of a client that resumes a session.
    constexpr unsigned char kSessionContext = 1;
    SSL_CTX_set_session_id_context(context.get(), &kSessionContext, 1);
  }
  return context;
}

}  // namespace snapgraph
