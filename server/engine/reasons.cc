#include "server/engine/reasons.h"

#include <algorithm>
#include <array>

#include "absl/container/flat_hash_map.h"
#include "algorithms/pagerank/attribution.h"

namespace snapgraph {
namespace {

using Parts = std::array<double, kTracedTogether>;

}  // namespace

absl::StatusOr<std::vector<std::vector<NamedNode>>> FindReasons(
    const Snapshot& snapshot, std::span<const Seed> seeds, double alpha,
    const PushSchedule& schedule, std::span<const NamedNode> results, size_t count, Reader& reader,
    const Cancellation& cancellation) {
  const NodeTable& nodes = snapshot.nodes;
  const std::vector<Seed> normalized = NormalizeSeeds(seeds);

  std::vector<std::vector<NamedNode>> reasons;
  while (reasons.size() < results.size()) {
    const auto lot =
        results.subspan(reasons.size(), std::min(kTracedTogether, results.size() - reasons.size()));
    std::vector<NodeId> ids;
    for (const NamedNode& result : lot) ids.push_back(result.id);

    absl::flat_hash_map<NodeId, Parts> parts;
    Parts totals{};
    const auto credit = [&](const FirstStep& step) {
      for (size_t i = 0; i < ids.size(); ++i) {
        if (step.scores[i] == 0) continue;
        totals[i] += step.scores[i];
        parts[nodes.kind(step.neighbor) == nodes.kind(ids[i]) ? step.neighbor : step.seed][i] +=
            step.scores[i];
      }
    };
    SG_RETURN_IF_ERROR(TraceScores(reader, normalized, alpha, schedule, ids, cancellation, credit));

    for (size_t i = 0; i < lot.size(); ++i) {
      BestNodes best(count);
      for (const auto& [node, part] : parts) {
        // Scaling to the score accounts for damping, and for mass that dead ends gave back.
        if (part[i] > 0) best.Offer(node, part[i] / totals[i] * lot[i].score);
      }
      SG_ASSIGN_OR_RETURN(reasons.emplace_back(),
                          NameBest(best.Take(), count, reader, cancellation));
    }
  }
  return reasons;
}

}  // namespace snapgraph
