// Splits PageRank scores by the first step that their mass took from the seeds.
//
// Once it is known who pushed in which round, a score is a linear function of the first round's
// shares. Running those rounds backwards gives its coefficients, as in reverse-mode
// differentiation. So the split is of the very score that was ranked, however the push ended.

#ifndef SNAPGRAPH_ALGORITHMS_PAGERANK_ATTRIBUTION_H_
#define SNAPGRAPH_ALGORITHMS_PAGERANK_ATTRIBUTION_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "algorithms/pagerank/push_options.h"
#include "base/cancellation.h"
#include "base/status.h"
#include "graph/local_graph.h"

namespace snapgraph {

// Results are traced this many at a time, each lot at about the cost of the push.
inline constexpr size_t kTracedTogether = 20;

// The part of each result's score that came from one seed by way of one of its neighbours.
struct FirstStep {
  NodeId seed = 0;
  NodeId neighbor = 0;
  std::array<double, kTracedTogether> scores{};
};

// Visits every first step that added to some result's score. For a result that is no seed, their
// parts sum to its score, but for any that came by way of a seed without edges.
// `seeds` are normalized, `schedule` is their push's, and there are at most
// kTracedTogether `results`, all distinct.
template <LocalGraph Graph, class Visit>
absl::Status TraceScores(Graph& graph, std::span<const Seed> seeds, double alpha,
                         const PushSchedule& schedule, std::span<const NodeId> results,
                         const Cancellation& cancellation, Visit visit) {
  using Yield = std::array<double, kTracedTogether>;
  // What a unit of residual at a node will add to each result's score. Most nodes' add nothing.
  absl::flat_hash_map<NodeId, size_t> places;
  std::vector<Yield> yields(results.size());
  for (size_t i = 0; i < results.size(); ++i) {
    places[results[i]] = i;
    yields[i][i] = alpha;
  }
  // Terms are rounded to multiples of 2^-52, whose sums are exact and so ignore the order of ids.
  const auto add = [&](NodeId node, double share, Yield& sum) {
    const auto found = places.find(node);
    if (found == places.end()) return false;
    const Yield& yield = yields[found->second];
    for (size_t i = 0; i < sum.size(); ++i) sum[i] += (share * yield[i] + 1) - 1;
    return true;
  };

  std::array<Row, 256> rows;
  const auto for_each_row = [&](std::span<const NodeId> nodes, auto use) -> absl::Status {
    for (size_t first = 0; first < nodes.size(); first += rows.size()) {
      const auto batch = nodes.subspan(first, std::min(rows.size(), nodes.size() - first));
      SG_RETURN_IF_ERROR(cancellation.Check());
      SG_RETURN_IF_ERROR(graph.ReadRows(batch, std::span(rows).first(batch.size())));
      for (size_t i = 0; i < batch.size(); ++i) use(batch[i], rows[i]);
    }
    return absl::OkStatus();
  };
  const auto weight_of = [&](NodeId seed) {
    return std::ranges::lower_bound(seeds, seed, {}, &Seed::node)->weight;
  };

  std::vector<std::pair<NodeId, Yield>> earlier;
  for (size_t round = schedule.size(); round-- > 1;) {
    Yield returned{};
    bool any_returned = false;
    for (const Seed& seed : seeds)
      any_returned |= add(seed.node, (1 - alpha) * seed.weight, returned);
    earlier.clear();
    SG_RETURN_IF_ERROR(for_each_row(schedule[round], [&](NodeId node, const Row& row) {
      Yield sum = row.neighbors.empty() ? returned : Yield{};
      bool any = row.neighbors.empty() && any_returned;
      for (size_t i = 0; i < row.neighbors.size(); ++i) {
        any |= add(row.neighbors[i], (1 - alpha) / row.strength * row.weight(i), sum);
      }
      if (any || places.contains(node)) earlier.emplace_back(node, sum);
    }));
    for (auto& [node, yield] : earlier) {
      const auto [entry, is_new] = places.try_emplace(node, yields.size());
      if (entry->second < results.size()) yield[entry->second] += alpha;
      (is_new ? yields.emplace_back() : yields[entry->second]) = yield;
    }
  }
  if (schedule.empty()) return absl::OkStatus();
  return for_each_row(schedule[0], [&](NodeId seed, const Row& row) {
    const double onward = (1 - alpha) * weight_of(seed);
    for (size_t i = 0; i < row.neighbors.size(); ++i) {
      FirstStep step{seed, row.neighbors[i]};
      if (add(step.neighbor, onward / row.strength * row.weight(i), step.scores)) visit(step);
    }
  });
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_PAGERANK_ATTRIBUTION_H_
