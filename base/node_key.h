// The rule for node keys, which the server enforces and the clients check early.

#ifndef SNAPGRAPH_BASE_NODE_KEY_H_
#define SNAPGRAPH_BASE_NODE_KEY_H_

#include <cstddef>
#include <string_view>

#include "absl/status/status.h"

namespace snapgraph {

inline constexpr size_t kMaxKeyBytes = 4096;

// A key is 1 to kMaxKeyBytes bytes of UTF-8. It has no line break or NUL, so that any key can stand
// on a line of a file or be a command's argument.
absl::Status ValidateKey(std::string_view key);

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_NODE_KEY_H_
