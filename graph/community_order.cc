#include "graph/community_order.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace snapgraph {
namespace {

// Without a bound on its size, one community would swallow all others.
constexpr int64_t kLargestCommunity = 8192;

constexpr uint32_t kMostPasses = 8;

// A stable counting sort.
std::vector<NodeId> PlacesByLabel(std::vector<NodeId> labels) {
  std::vector<NodeId> next(labels.size());
  for (const NodeId label : labels) ++next[label];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), NodeId{0});
  for (NodeId& label : labels) label = next[label]++;
  return labels;
}

}  // namespace

CommunityOrder::CommunityOrder(size_t nodes)
    : nodes_(nodes),
      samples_(MakeZeroedArray<Sample>(nodes)),
      counts_(MakeZeroedArray<uint8_t>(nodes)) {}

void CommunityOrder::Add(std::span<const Ends> edges) {
  constexpr size_t kAhead = 24;
  // A full sample has its last place overwritten, which saves a branch that cannot be predicted.
  const auto add = [samples = samples_.get(), counts = counts_.get()](NodeId node, NodeId other) {
    const size_t place = std::min<size_t>(counts[node], kSampled - 1);
    samples[node][place] = other;
    counts[node] = static_cast<uint8_t>(place + 1);
  };
  for (size_t i = 0; i < edges.size(); ++i) {
    for (const NodeId node : edges[std::min(i + kAhead, edges.size() - 1)]) {
      __builtin_prefetch(&counts_[node], 1);
      __builtin_prefetch(&samples_[node], 1);
    }
    add(edges[i][0], edges[i][1]);
    add(edges[i][1], edges[i][0]);
  }
}

// A tie goes to the node's own label, if two neighbours have it, and else is drawn by `salt`.
inline NodeId CommunityOrder::CommonestLabel(NodeId node, std::span<const NodeId> labels,
                                             uint32_t salt) const {
  const uint32_t count = counts_[node];
  Sample seen;
  for (size_t k = 0; k < kSampled; ++k) seen[k] = labels[samples_[node][k]];
  std::array<int32_t, kSampled> votes{};
  for (size_t other = 0; other < count; ++other) {
#pragma GCC unroll 1
    for (size_t k = 0; k < kSampled; ++k) votes[k] += seen[k] == seen[other] ? 1 : 0;
  }
  const NodeId own = labels[node];
  int32_t best = 0;
  for (uint32_t k = 0; k < kSampled; ++k) {
    const int32_t is_own = seen[k] == own && votes[k] > 1 ? 1 : 0;
    const int32_t score =
        votes[k] << 9 | is_own << 8 | static_cast<int32_t>(((k ^ salt) % kSampled) << 4 | k);
    best = std::max(best, k < count ? score : 0);
  }
  return count == 0 ? own : seen[best % kSampled];
}

absl::StatusOr<std::vector<NodeId>> CommunityOrder::PropagateLabels(
    const Cancellation& cancellation) const {
  constexpr size_t kAhead = 4;
  const auto memory = MakeZeroedArray<NodeId>(nodes_);
  const std::span labels(memory.get(), nodes_);
  std::iota(labels.begin(), labels.end(), 0);
  std::vector<uint16_t> sizes(nodes_, 1);
  size_t earlier_moves = nodes_;
  for (uint32_t pass = 0; pass < kMostPasses; ++pass) {
    size_t moves = 0;
    for (NodeId node = 0; node < nodes_; ++node) {
      if (node % 65536 == 0) SG_RETURN_IF_ERROR(cancellation.Check());
      for (const NodeId neighbor : samples_[std::min(node + kAhead, nodes_ - 1)])
        __builtin_prefetch(&labels[neighbor]);
      const auto salt = static_cast<uint32_t>(SplitMix64(pass * nodes_ + node));
      const NodeId label = CommonestLabel(node, labels, salt);
      if (label == labels[node] || sizes[label] == kLargestCommunity) continue;
      --sizes[std::exchange(labels[node], label)];
      ++sizes[label];
      ++moves;
    }
    if (moves < nodes_ / 6) break;
    // Without communities to settle in, about half of the labels go on changing.
    if (pass >= 3 && moves > std::max(earlier_moves / 10 * 9, nodes_ / 5 * 2)) break;
    earlier_moves = moves;
  }
  return std::vector(labels.begin(), labels.end());
}

// Among the sampled edges of some thousands of nodes.
template <class Place>
double CommunityOrder::ShareOfNearEdges(Place place) const {
  size_t edges = 0;
  size_t near = 0;
  for (size_t node = 0; node < nodes_; node += 1 + nodes_ / 8192) {
    edges += counts_[node];
    for (const NodeId neighbor : std::span(samples_[node]).first(counts_[node]))
      near += AreNear(place(node), place(neighbor)) ? 1 : 0;
  }
  return edges == 0 ? 1 : static_cast<double>(near) / static_cast<double>(edges);
}

absl::StatusOr<std::vector<NodeId>> CommunityOrder::Finish(const Cancellation& cancellation) {
  const double before = ShareOfNearEdges([](size_t node) { return static_cast<NodeId>(node); });
  SG_ASSIGN_OR_RETURN(std::vector<NodeId> labels, PropagateLabels(cancellation));
  std::vector<NodeId> places = PlacesByLabel(std::move(labels));
  const double after = ShareOfNearEdges([&](size_t node) { return places[node]; });
  return after > before + 0.1 ? std::move(places) : std::vector<NodeId>();
}

}  // namespace snapgraph
