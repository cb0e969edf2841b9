#include "server/graphs/named_nodes.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace snapgraph {

absl::StatusOr<std::vector<NamedNode>> NameBest(std::vector<ScoredNode> nodes, size_t top,
                                                Reader& reader, MemoryReservation& memory,
                                                const Cancellation& cancellation) {
  std::vector<NamedNode> best;
  uint64_t bytes = memory.bytes();
  const auto cut = [&] {
    std::ranges::sort(best, [](const NamedNode& a, const NamedNode& b) {
      return std::tie(b.score, a.key) < std::tie(a.score, b.key);
    });
    for (; best.size() > top; best.pop_back()) bytes -= NamedNode::BytesFor(best.back().key);
  };
  std::ranges::sort(nodes, {}, &ScoredNode::node);  // Neighbouring ids share a block of keys.
  for (const auto& [node, score] : nodes) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    SG_ASSIGN_OR_RETURN(std::string key, reader.Key(node));
    SG_RETURN_IF_ERROR(memory.GrowTo(bytes += NamedNode::BytesFor(key)));
    best.push_back({std::move(key), score, node});
    if (best.size() == 2 * top) cut();  // Any number of nodes may tie for the last rank.
  }
  cut();
  return best;
}

}  // namespace snapgraph
