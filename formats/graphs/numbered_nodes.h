// For formats that declare how many nodes there are, and number them from 1.

#ifndef SNAPGRAPH_FORMATS_GRAPHS_NUMBERED_NODES_H_
#define SNAPGRAPH_FORMATS_GRAPHS_NUMBERED_NODES_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/status.h"

namespace snapgraph {

// Absent unless all of `text` is digits, and fits.
std::optional<uint64_t> ParseCount(std::string_view text);

// A node's number, from 1 to `count`.
absl::StatusOr<uint64_t> ParseNodeNumber(std::string_view text, uint64_t count);

// A few bytes can declare billions of nodes, so there may be only ten million more than the file
// could mention. Check before adding those that it does not mention.
absl::Status CheckDeclaredNodes(uint64_t declared, uint64_t mentions);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_NUMBERED_NODES_H_
