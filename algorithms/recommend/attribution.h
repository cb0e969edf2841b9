// Splits PageRank scores by the first step that their mass took from the seeds.
//
// Once it is known who pushed in which round, a score is a linear function of the first round's
// shares. As in automatic differentiation, running those rounds backwards gives all the
// coefficients of a few scores, and running them forwards gives a few coefficients of all scores.
// Either way the split is of the very score that was ranked, however the push ended.

#ifndef SNAPGRAPH_ALGORITHMS_RECOMMEND_ATTRIBUTION_H_
#define SNAPGRAPH_ALGORITHMS_RECOMMEND_ATTRIBUTION_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "algorithms/pagerank/push_options.h"
#include "base/cancellation.h"
#include "base/status.h"
#include "graph/local_graph.h"

namespace snapgraph {

// A pass traces this many results or sources, and visits as many edges as the push did.
inline constexpr size_t kTracedTogether = 20;
using TracedParts = std::array<double, kTracedTogether>;

// The most that a pass takes, for this many distinct results and nodes that pushed. It has two
// growing lists of their parts.
constexpr size_t TraceMemory(size_t nodes) { return 4 * (sizeof(TracedParts) + 16) * nodes; }

// The part of each result's score that came from one seed by way of one of its neighbours.
struct FirstStep {
  NodeId seed = 0;
  NodeId neighbor = 0;
  TracedParts scores{};
};

// A push, or its first rounds, to run again.
struct PushHistory {
  std::span<const Seed> seeds;  // Normalized.
  double alpha = 0;
  std::span<const std::vector<NodeId>> rounds;
};

// Calls use(node, row) for each of the nodes, in order.
template <LocalGraph Graph, class Use>
absl::Status ForEachRow(Graph& graph, std::span<const NodeId> nodes,
                        const Cancellation& cancellation, Use use) {
  std::array<Row, 256> rows;
  for (size_t first = 0; first < nodes.size(); first += rows.size()) {
    const auto batch = nodes.subspan(first, std::min(rows.size(), nodes.size() - first));
    SG_RETURN_IF_ERROR(cancellation.Check());
    SG_RETURN_IF_ERROR(graph.ReadRows(batch, std::span(rows).first(batch.size())));
    for (size_t i = 0; i < batch.size(); ++i) {
      if (rows[i].neighbors.size() > 100) SG_RETURN_IF_ERROR(cancellation.Check());
      use(batch[i], rows[i]);
    }
  }
  return absl::OkStatus();
}

namespace attribution_internal {

// Rounds to a multiple of 2^-52. Sums of those are exact, and so ignore the order of ids.
inline double Rounded(double term) { return (term + 1) - 1; }

inline void AddShare(double share, const TracedParts& parts, TracedParts& sum) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += Rounded(share * parts[i]);
}

// Calls use(seed, neighbor, mass) for each edge of the first round.
template <LocalGraph Graph, class Use>
absl::Status ForEachFirstStep(Graph& graph, const PushHistory& push,
                              const Cancellation& cancellation, Use use) {
  if (push.rounds.empty()) return absl::OkStatus();
  return ForEachRow(graph, push.rounds[0], cancellation, [&](NodeId seed, const Row& row) {
    const double onward =
        (1 - push.alpha) * std::ranges::lower_bound(push.seeds, seed, {}, &Seed::node)->weight;
    for (size_t i = 0; i < row.neighbors.size(); ++i)
      use(seed, row.neighbors[i], onward / row.strength * row.weight(i));
  });
}

}  // namespace attribution_internal

// Visits every first step that added to some result's score. For a result that is no seed, their
// parts sum to its score, but for any that came by way of a seed without edges. There are at most
// kTracedTogether `results`, all distinct.
template <LocalGraph Graph, class Visit>
absl::Status TraceBackward(Graph& graph, const PushHistory& push, std::span<const NodeId> results,
                           const Cancellation& cancellation, Visit visit) {
  using Yield = TracedParts;
  const double alpha = push.alpha;
  // What a unit of residual at a node will add to each result's score. For most nodes it is 0.
  absl::flat_hash_map<NodeId, size_t> places;
  std::vector<Yield> yields(results.size());
  for (size_t i = 0; i < results.size(); ++i) {
    places[results[i]] = i;
    yields[i][i] = alpha;
  }
  const auto add = [&](NodeId node, double share, Yield& sum) {
    const auto found = places.find(node);
    if (found == places.end()) return false;
    attribution_internal::AddShare(share, yields[found->second], sum);
    return true;
  };

  std::vector<std::pair<NodeId, Yield>> earlier;
  for (size_t round = push.rounds.size(); round-- > 1;) {
    Yield returned{};
    bool any_returned = false;
    for (const Seed& seed : push.seeds)
      any_returned |= add(seed.node, (1 - alpha) * seed.weight, returned);
    earlier.clear();
    SG_RETURN_IF_ERROR(
        ForEachRow(graph, push.rounds[round], cancellation, [&](NodeId node, const Row& row) {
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
  return attribution_internal::ForEachFirstStep(graph, push, cancellation,
                                                [&](NodeId seed, NodeId neighbor, double mass) {
                                                  FirstStep step{seed, neighbor};
                                                  if (add(neighbor, mass, step.scores)) visit(step);
                                                });
}

// The same parts for any number of distinct results that are no seeds, summed by source.
// source_of(seed, neighbor) numbers a first step's source; from kTracedTogether on it is left out.
template <LocalGraph Graph, class SourceOf>
absl::StatusOr<std::vector<TracedParts>> TraceForward(Graph& graph, const PushHistory& push,
                                                      std::span<const NodeId> results,
                                                      const Cancellation& cancellation,
                                                      SourceOf source_of) {
  using attribution_internal::AddShare;
  // Only the mass at results and at nodes that will push matters.
  absl::flat_hash_map<NodeId, size_t> places;
  for (const NodeId result : results) places.try_emplace(result, places.size());
  for (const std::vector<NodeId>& round : push.rounds) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    for (const NodeId node : round) places.try_emplace(node, places.size());
  }
  std::vector<TracedParts> residuals(places.size());
  const auto pay = [&](NodeId node, double share, const TracedParts& parts) {
    const auto found = places.find(node);
    if (found != places.end()) AddShare(share, parts, residuals[found->second]);
  };
  SG_RETURN_IF_ERROR(attribution_internal::ForEachFirstStep(
      graph, push, cancellation, [&](NodeId seed, NodeId neighbor, double mass) {
        const size_t source = source_of(seed, neighbor);
        if (source >= kTracedTogether) return;
        TracedParts unit{};
        unit[source] = 1;
        pay(neighbor, mass, unit);
      }));

  std::vector<TracedParts> scores(results.size());
  std::vector<TracedParts> held;
  for (size_t round = 1; round < push.rounds.size(); ++round) {
    held.clear();
    for (const NodeId node : push.rounds[round]) {
      const size_t place = places.at(node);
      held.push_back(std::exchange(residuals[place], {}));
      if (place < results.size()) AddShare(push.alpha, held.back(), scores[place]);
    }
    TracedParts returned{};
    size_t next = 0;
    SG_RETURN_IF_ERROR(
        ForEachRow(graph, push.rounds[round], cancellation, [&](NodeId, const Row& row) {
          const TracedParts& parts = held[next++];
          if (parts == TracedParts{}) return;
          if (row.neighbors.empty()) AddShare(1 - push.alpha, parts, returned);
          for (size_t i = 0; i < row.neighbors.size(); ++i)
            pay(row.neighbors[i], (1 - push.alpha) / row.strength * row.weight(i), parts);
        }));
    if (returned == TracedParts{}) continue;
    for (const Seed& seed : push.seeds) pay(seed.node, seed.weight, returned);
  }
  for (size_t i = 0; i < results.size(); ++i) AddShare(push.alpha, residuals[i], scores[i]);
  return scores;
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_RECOMMEND_ATTRIBUTION_H_
