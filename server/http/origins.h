#ifndef SNAPGRAPH_SERVER_HTTP_ORIGINS_H_
#define SNAPGRAPH_SERVER_HTTP_ORIGINS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace snapgraph {

// Keeps the pages in a user's browser from calling a server that trusts the user's machine. Such a
// page either names its own Origin, or has pointed its own host's name at the server's address.
struct OriginPolicy {
  absl::Status Validate() const;

  // PERMISSION_DENIED, with the flag that would allow it. `origin` is empty if there is none.
  absl::Status Check(std::string_view host, std::string_view origin) const;

  std::vector<std::string> hosts;    // Names, without a port.
  std::vector<std::string> origins;  // As in https://shop.example.

  bool is_loopback = true;  // Whether the server listens only there.
  bool has_tokens = false;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_HTTP_ORIGINS_H_
