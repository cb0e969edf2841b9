#include "algorithms/communities/leiden.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <limits>
#include <numeric>
#include <ranges>
#include <span>
#include <utility>

namespace snapgraph {
namespace {

using Partition = std::vector<uint32_t>;  // Each node's part, which is below the number of nodes.

// Weights are shares of the whole graph's volume. A self-loop counts only in its node's volume.
struct Level {
  struct Arc {
    uint32_t target = 0;
    float weight = 0;
  };

  uint32_t size() const { return static_cast<uint32_t>(volumes.size()); }
  std::span<const Arc> row(uint32_t node) const {
    return {arcs.data() + offsets[node], arcs.data() + offsets[node + 1]};
  }

  void EndRow(double volume) {
    volumes.push_back(volume);
    offsets.push_back(arcs.size());
  }

  std::vector<double> volumes;
  std::vector<size_t> offsets = {0};
  std::vector<Arc> arcs;
};

// The weight from one node to each part, with the parts in the order in which they came.
class WeightsByPart {
 public:
  explicit WeightsByPart(size_t parts) : weights_(parts, kNone) {}

  void Add(uint32_t part, double weight) {
    if (weights_[part] == kNone) {
      weights_[part] = 0;
      parts_.push_back(part);
    }
    weights_[part] += weight;
  }

  void Clear() {
    for (const uint32_t part : parts_) weights_[part] = kNone;
    parts_.clear();
  }

  double operator[](uint32_t part) const { return std::max(weights_[part], 0.0); }
  const std::vector<uint32_t>& parts() const { return parts_; }

 private:
  static constexpr double kNone = -1;

  std::vector<double> weights_;
  std::vector<uint32_t> parts_;
};

Partition Singletons(size_t nodes) {
  Partition partition(nodes);
  std::iota(partition.begin(), partition.end(), 0);
  return partition;
}

// Closes up the parts' numbers, and returns their count.
uint32_t Renumber(Partition& partition) {
  constexpr uint32_t kUnseen = std::numeric_limits<uint32_t>::max();
  std::vector<uint32_t> numbers(partition.size(), kUnseen);
  uint32_t count = 0;
  for (uint32_t& part : partition) {
    if (numbers[part] == kUnseen) numbers[part] = count++;
    part = numbers[part];
  }
  return count;
}

std::vector<double> VolumesOf(const Level& graph, const Partition& partition) {
  std::vector<double> volumes(graph.size());
  for (uint32_t node = 0; node < graph.size(); ++node)
    volumes[partition[node]] += graph.volumes[node];
  return volumes;
}

// `order` lists the graph's nodes, and `places` is its inverse.
Level Reordered(const CsrGraph& graph, std::span<const NodeId> order,
                std::span<const uint32_t> places) {
  double total = 0;
  for (const NodeId node : order) total += graph.row(node).strength;
  Level level;
  level.arcs.reserve(graph.all_neighbors().size());
  for (const NodeId node : order) {
    const Row row = graph.row(node);
    for (size_t i = 0; i < row.neighbors.size(); ++i) {
      if (row.neighbors[i] != node)
        level.arcs.push_back({places[row.neighbors[i]], static_cast<float>(row.weight(i) / total)});
    }
    std::ranges::sort(level.arcs | std::views::drop(level.offsets.back()), {}, &Level::Arc::target);
    level.EndRow(total > 0 ? row.strength / total : 0);
  }
  return level;
}

// Moves each node to the part that gains most, and then looks again at its neighbours elsewhere.
absl::Status MoveNodes(const Level& graph, double resolution, Partition& partition,
                       const Cancellation& cancellation) {
  std::vector<double> volumes = VolumesOf(graph, partition);
  std::vector<uint32_t> sizes(graph.size());
  for (const uint32_t part : partition) ++sizes[part];
  std::vector<uint32_t> unused;
  for (uint32_t part = 0; part < graph.size(); ++part) {
    if (sizes[part] == 0) unused.push_back(part);
  }
  std::deque<uint32_t> queue(graph.size());
  std::iota(queue.begin(), queue.end(), 0);
  std::vector<bool> is_queued(graph.size(), true);
  WeightsByPart weights(graph.size());
  for (size_t visits = 0; !queue.empty(); ++visits, queue.pop_front()) {
    if (visits % 1024 == 0) SG_RETURN_IF_ERROR(cancellation.Check());
    const uint32_t node = queue.front();
    const uint32_t old = partition[node];
    const double volume = graph.volumes[node];
    is_queued[node] = false;
    weights.Clear();
    for (const auto& [target, weight] : graph.row(node)) weights.Add(partition[target], weight);
    volumes[old] -= volume;
    if (--sizes[old] == 0) volumes[old] = 0;

    const auto gain = [&](uint32_t part) {
      return weights[part] - resolution * volume * volumes[part];
    };
    uint32_t best = old;
    double best_gain = gain(old) + 1e-6 * volume;  // Rounding must not move a node for ever.
    if (best_gain < 0 && sizes[old] > 0) {
      best = unused.back();
      best_gain = 0;
    }
    for (const uint32_t part : weights.parts()) {
      if (gain(part) <= best_gain) continue;
      best = part;
      best_gain = gain(part);
    }
    partition[node] = best;
    volumes[best] += volume;
    if (++sizes[best] == 1 && best != old) unused.pop_back();
    if (best == old) continue;
    if (sizes[old] == 0) unused.push_back(old);
    for (const auto& [target, weight] : graph.row(node)) {
      if (is_queued[target] || partition[target] == best) continue;
      is_queued[target] = true;
      queue.push_back(target);
    }
  }
  return absl::OkStatus();
}

// Splits each part into pieces that grow from single nodes, and stay well connected to the rest of
// it.
Partition Refine(const Level& graph, double resolution, const Partition& partition) {
  const std::vector<double> part_volumes = VolumesOf(graph, partition);
  Partition pieces = Singletons(graph.size());
  std::vector<double> volumes = graph.volumes;
  std::vector<double> to_rest(graph.size());
  std::vector<bool> has_grown(graph.size());
  for (uint32_t node = 0; node < graph.size(); ++node) {
    for (const auto& [target, weight] : graph.row(node))
      to_rest[node] += partition[target] == partition[node] ? weight : 0;
  }
  const auto is_well_connected = [&](uint32_t piece) {
    return to_rest[piece] >=
           resolution * volumes[piece] * (part_volumes[partition[piece]] - volumes[piece]);
  };
  WeightsByPart weights(graph.size());
  for (uint32_t node = 0; node < graph.size(); ++node) {
    if (has_grown[node] || !is_well_connected(node)) continue;
    weights.Clear();
    for (const auto& [target, weight] : graph.row(node)) {
      if (partition[target] == partition[node]) weights.Add(pieces[target], weight);
    }
    double best_gain = 0;
    for (const uint32_t piece : weights.parts()) {
      const double gain = weights[piece] - resolution * volumes[node] * volumes[piece];
      if (gain <= best_gain || !is_well_connected(piece)) continue;
      pieces[node] = piece;
      best_gain = gain;
    }
    const uint32_t joined = pieces[node];
    if (joined == node) continue;
    has_grown[joined] = true;
    volumes[joined] += volumes[node];
    to_rest[joined] += to_rest[node] - 2 * weights[joined];
  }
  return pieces;
}

// The graph of the pieces, whose numbers are closed up.
Level Aggregate(const Level& graph, const Partition& pieces, uint32_t count) {
  Partition by_piece = Singletons(graph.size());
  std::ranges::stable_sort(by_piece, {}, [&](uint32_t node) { return pieces[node]; });
  Level next;
  next.arcs.reserve(graph.arcs.size());
  WeightsByPart weights(count);
  auto node = by_piece.begin();
  for (uint32_t piece = 0; piece < count; ++piece) {
    double volume = 0;
    weights.Clear();
    for (; node != by_piece.end() && pieces[*node] == piece; ++node) {
      volume += graph.volumes[*node];
      for (const auto& [target, weight] : graph.row(*node)) {
        if (pieces[target] != piece) weights.Add(pieces[target], weight);
      }
    }
    for (const uint32_t other : weights.parts())
      next.arcs.push_back({other, static_cast<float>(weights[other])});
    next.EndRow(volume);
  }
  return next;
}

// One pass through all levels, from `partition` on.
absl::Status Improve(const Level& base, double resolution, Partition& partition,
                     const Cancellation& cancellation) {
  Partition holders = Singletons(base.size());  // The node of this level that has each base node.
  Partition parts = partition;
  Level aggregated;
  for (const Level* graph = &base;; graph = &aggregated) {
    SG_RETURN_IF_ERROR(MoveNodes(*graph, resolution, parts, cancellation));
    if (Renumber(parts) == graph->size()) break;
    Partition pieces = Refine(*graph, resolution, parts);
    if (Renumber(pieces) == graph->size()) pieces = parts;
    const uint32_t count = Renumber(pieces);
    Partition next(count);
    for (uint32_t node = 0; node < graph->size(); ++node) next[pieces[node]] = parts[node];
    for (uint32_t& holder : holders) holder = pieces[holder];
    aggregated = Aggregate(*graph, pieces, count);
    parts = std::move(next);
  }
  for (uint32_t node = 0; node < base.size(); ++node) partition[node] = parts[holders[node]];
  return absl::OkStatus();
}

// The parts' connected components, by falling size. A pass leaves few parts in pieces, if any.
Partition ComponentsBySize(const Level& graph, const Partition& partition) {
  std::vector<uint32_t> found;
  std::vector<std::span<const uint32_t>> components;
  found.reserve(graph.size());
  std::vector<bool> is_found(graph.size());
  for (uint32_t start = 0; start < graph.size(); ++start) {
    if (is_found[start]) continue;
    const size_t first = found.size();
    found.push_back(start);
    is_found[start] = true;
    for (size_t next = first; next < found.size(); ++next) {
      for (const auto& [target, weight] : graph.row(found[next])) {
        if (is_found[target] || partition[target] != partition[start]) continue;
        is_found[target] = true;
        found.push_back(target);
      }
    }
    components.emplace_back(std::span(found).subspan(first));
  }
  std::ranges::stable_sort(components, std::greater(), &std::span<const uint32_t>::size);
  Partition numbers(graph.size());
  for (uint32_t number = 0; number < components.size(); ++number) {
    for (const uint32_t node : components[number]) numbers[node] = number;
  }
  return numbers;
}

}  // namespace

absl::StatusOr<std::vector<uint32_t>> Leiden(const CsrGraph& graph, const LeidenOptions& options,
                                             const WorkContext& context) {
  std::vector<NodeId> order = Singletons(graph.node_count());
  const uint64_t salt = SplitMix64(options.seed);
  std::ranges::sort(order, {},
                    [&](NodeId node) { return SplitMix64(graph.node(node).key_hash ^ salt); });
  std::vector<uint32_t> places(order.size());
  for (uint32_t place = 0; place < order.size(); ++place) places[order[place]] = place;
  const Level base = Reordered(graph, order, places);

  constexpr int kPasses = 2;
  Partition partition = Singletons(base.size());
  for (int pass = 1; pass <= kPasses; ++pass) {
    SG_RETURN_IF_ERROR(Improve(base, options.resolution, partition, context.cancellation));
    SG_RETURN_IF_ERROR(context.Reach(pass / (kPasses + 1.0)));
  }
  partition = ComponentsBySize(base, partition);
  for (uint32_t& place : places) place = partition[place];
  return places;
}

}  // namespace snapgraph
