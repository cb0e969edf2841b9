// What both ends of a connection need to secure it.

#ifndef SNAPGRAPH_BASE_ENDPOINT_H_
#define SNAPGRAPH_BASE_ENDPOINT_H_

#include <filesystem>
#include <string>
#include <string_view>

#include "base/status.h"

namespace snapgraph {

// Whether traffic to an address surely stays on this machine. It takes HOST:PORT, and gRPC's forms
// with "unix:", "dns:///", "ipv4:" and "ipv6:". Of names, only "localhost" counts.
bool IsLoopback(std::string_view address);

// A certificate, a key or a token. `what` names it in an error, and the path does not, since it may
// be the secret itself. It has 1 byte to 1 MiB.
absl::StatusOr<std::string> ReadCredential(std::string_view what,
                                           const std::filesystem::path& path);

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_ENDPOINT_H_
