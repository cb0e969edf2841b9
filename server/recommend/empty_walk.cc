#include "server/recommend/empty_walk.h"

#include "absl/strings/str_format.h"

namespace snapgraph {

std::string ExplainEmptyWalk(const Snapshot& snapshot, const Reader& reader,
                             std::span<const Seed> seeds, std::string_view otherwise) {
  bool can_leave = false;
  bool can_arrive = false;
  for (const Seed& seed : seeds) {
    if (seed.weight == 0) continue;
    can_leave |= reader.degree_range(seed.node).most > 0;
    can_arrive |= reader.arrival_range(seed.node).most > 0;
  }
  if (!can_leave && !can_arrive) return "no seed has an edge";
  if (!snapshot.record.directed || reader.direction() == WalkDirection::kBoth)
    return std::string(otherwise);
  const std::string_view dead_end = reader.direction() == WalkDirection::kOut
                                        ? "no seed has an outgoing edge"
                                        : "no seed has an incoming edge";
  return absl::StrFormat(
      "%s; the graph is directed, and direction 'both' walks its edges either way",
      can_leave ? otherwise : dead_end);
}

}  // namespace snapgraph
