#ifndef SNAPGRAPH_SERVER_NET_TLS_H_
#define SNAPGRAPH_SERVER_NET_TLS_H_

#include <memory>
#include <string>

#include "base/status.h"

struct ssl_ctx_st;

namespace snapgraph {

// Paths of PEM files.
struct TlsFiles {
  std::string certificate;  // With its chain.
  std::string key;
  std::string client_ca;  // Unless empty, clients must show a certificate that it signed.
};

using TlsContext = std::unique_ptr<ssl_ctx_st, void (*)(ssl_ctx_st*)>;

// OpenSSL's context for a server, or an error that names the file at fault.
absl::StatusOr<TlsContext> LoadTlsContext(const TlsFiles& tls);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_NET_TLS_H_
