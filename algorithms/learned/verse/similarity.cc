#include "algorithms/learned/verse/similarity.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace snapgraph {

SimilaritySampler::Steps::Steps(const CsrGraph& graph, bool used) : graph_(graph) {
  if (!used || !graph.weighted()) return;
  bounds_.reserve(graph.all_neighbors().size());
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    const Row row = graph.row(node);
    double sum = 0;
    for (const float weight : row.weight_span())
      bounds_.push_back(
          static_cast<uint32_t>(std::min((sum += weight) / row.strength * 0x1p32, 0x1p32 - 1)));
  }
}

inline NodeId SimilaritySampler::Steps::From(NodeId node, uint32_t bits, NodeId if_dead_end) const {
  const std::span<const NodeId> neighbors = graph_.row(node).neighbors;
  if (neighbors.empty()) return if_dead_end;
  if (bounds_.empty()) return neighbors[bits * neighbors.size() >> 32];
  const auto first = bounds_.begin() + (neighbors.data() - graph_.all_neighbors().data());
  return neighbors[std::upper_bound(first, first + std::ssize(neighbors) - 1, bits) - first];
}

SimilaritySampler::SimilaritySampler(const DirectedGraph& graph, Similarity similarity,
                                     double alpha)
    : similarity_(similarity),
      stop_(static_cast<uint64_t>(alpha * 0x1p32)),
      along_(graph.out, true),
      against_(graph.in, similarity == Similarity::kSimRank) {}

void SimilaritySampler::Draw(std::span<const NodeId> sources, Random& random, NodeId* drawn) const {
  std::ranges::copy(sources, drawn);
  // Walk i takes a step for as long as goes_on(i) says so.
  const auto walk = [&](const Steps& steps, auto goes_on) {
    std::array<uint32_t, kBatch> walking;
    std::iota(walking.begin(), walking.end(), 0);
    for (size_t count = sources.size(); count > 0;) {
      size_t left = 0;
      for (const uint32_t i : std::span(walking).first(count)) {
        walking[left] = i;
        left += goes_on(i) ? 1 : 0;
      }
      for (const uint32_t i : std::span(walking).first(count = left))
        drawn[i] = steps.From(drawn[i], static_cast<uint32_t>(random.Bits()), sources[i]);
    }
  };
  const auto survives = [&](uint32_t /*walk*/) { return random.Bits() >> 32 >= stop_; };
  if (similarity_ == Similarity::kPageRank) return walk(along_, survives);

  std::array<uint32_t, kBatch> lengths;
  lengths.fill(similarity_ == Similarity::kAdjacency ? 1 : 0);
  if (similarity_ == Similarity::kSimRank) {
    walk(against_, [&](uint32_t i) {
      const bool goes_on = survives(i) && against_.degree(drawn[i]) > 0;
      lengths[i] += goes_on ? 1 : 0;
      return goes_on;
    });
  }
  walk(along_, [&](uint32_t i) { return lengths[i]-- > 0; });
}

}  // namespace snapgraph
