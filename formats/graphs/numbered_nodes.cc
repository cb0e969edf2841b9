#include "formats/graphs/numbered_nodes.h"

#include "base/text.h"

namespace snapgraph {

std::optional<uint64_t> ParseCount(std::string_view text) {
  constexpr uint64_t kMost = uint64_t{1} << 60;  // So that a few of them can be added.
  uint64_t count = 0;
  // Each key of an import comes here, and std::from_chars() takes several times as long.
  for (const char digit : text) {
    count = 10 * count + (digit - '0');
    if (digit < '0' || digit > '9' || count > kMost) return std::nullopt;
  }
  return text.empty() ? std::nullopt : std::optional(count);
}

absl::StatusOr<uint64_t> ParseNodeNumber(std::string_view text, uint64_t count) {
  const uint64_t number = ParseCount(text).value_or(0);
  if (number >= 1 && number <= count) return number;
  return InvalidArgument(
      "%s is not a node's number; this format counts from 1, and the file declares %d",
      Quoted(text), count);
}

absl::Status CheckDeclaredNodes(uint64_t declared, uint64_t mentions) {
  constexpr uint64_t kMaxUnmentioned = 10'000'000;
  if (declared <= mentions + kMaxUnmentioned) return absl::OkStatus();
  return InvalidArgument(
      "the file declares %d nodes, and leaves out over 10 million of them; correct the number, or "
      "import only the edges, as an edge list",
      declared);
}

}  // namespace snapgraph
