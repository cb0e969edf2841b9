#ifndef SNAPGRAPH_CLIENT_CPP_OPTIONS_H_
#define SNAPGRAPH_CLIENT_CPP_OPTIONS_H_

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace snapgraph {

struct ClientOptions {
  // From SNAPGRAPH_SERVER, SNAPGRAPH_TOKEN, SNAPGRAPH_TOKEN_FILE and so on for each field up to
  // `plaintext`.
  static ClientOptions FromEnvironment();

  // HOST:PORT, or any target of gRPC's. Calls take turns among all the servers that it stands for,
  // as with "dns:///replicas:50051" or "ipv4:10.0.0.1:50051,10.0.0.2:50051".
  std::string address = "127.0.0.1:50051";

  // Each call's deadline, counted from its start. The server stops the work when it passes.
  std::optional<std::chrono::milliseconds> timeout;

  std::string token;
  std::string token_file;  // Read if there is no token.

  // TLS trusts the system's CAs, or else that in `ca_file`. Any of the three files turns it on.
  bool tls = false;
  std::string ca_file;
  std::string cert_file;  // For mutual TLS.
  std::string key_file;

  // Lets a token go to another machine without TLS, as within a service mesh.
  bool plaintext = false;

  // The rest matters in a cluster only. A call is tried again for this long after its first
  // failure.
  std::chrono::milliseconds patience = std::chrono::seconds(30);

  // By default a read sees all that was acknowledged before it. With `session` it sees at least
  // what this client has written or read, and what `position` stands for. With `max_lag` it also
  // sees all that is so old.
  bool session = false;
  uint64_t position = 0;
  std::optional<std::chrono::milliseconds> max_lag;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_CLIENT_CPP_OPTIONS_H_
