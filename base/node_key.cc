#include "base/node_key.h"

#include <algorithm>

#include "base/status.h"
#include "base/text.h"

namespace snapgraph {

absl::Status ValidateKey(std::string_view key) {
  if (key.empty()) return InvalidArgument("a node key is empty; name both nodes of each edge");
  if (key.size() > kMaxKeyBytes) {
    return InvalidArgument("the node key %s has %d bytes; shorten it to at most %d", Quoted(key),
                           key.size(), kMaxKeyBytes);
  }
  if (std::ranges::all_of(key, [](char byte) { return byte >= ' ' && byte <= '~'; })) {
    return absl::OkStatus();
  }
  if (key.find_first_of(std::string_view("\n\r\0", 3)) != std::string_view::npos) {
    return InvalidArgument("the node key %s holds a line break or a NUL; remove it", Quoted(key));
  }
  return ValidateUtf8(key);
}

}  // namespace snapgraph
