// Personalized PageRank by local pushes (Andersen, Chung and Lang, 2006).
//
// All mass starts as residual at the seeds. A node that pushes settles the share alpha of its
// residual and hands the rest to its neighbours, by weight; a node without any hands it to the
// seeds. The seeds push first. After that, each round is pushed by all nodes whose residual exceeds
// epsilon times their neighbour count, until there are none. That takes at most
// 1 / (alpha * epsilon) edge visits beyond the seeds' own, whatever the graph's size.
//
// Rounds are synchronous and mass is an integer, so the result does not depend on node ids.

#ifndef SNAPGRAPH_ALGORITHMS_PAGERANK_FORWARD_PUSH_H_
#define SNAPGRAPH_ALGORITHMS_PAGERANK_FORWARD_PUSH_H_

#include <algorithm>
#include <array>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "algorithms/pagerank/neighborhood.h"
#include "algorithms/pagerank/push_kernels.h"
#include "algorithms/pagerank/push_options.h"
#include "algorithms/pagerank/push_scratch.h"
#include "base/cancellation.h"
#include "base/status.h"
#include "graph/local_graph.h"

namespace snapgraph {
namespace push_internal {

// The residual that a node may keep, by its degree.
class Thresholds {
 public:
  explicit Thresholds(double epsilon)
      : per_neighbor_(static_cast<Mass>(epsilon * kTieMargin * kUnitMass)),
        max_degree_(static_cast<uint32_t>(std::min<Mass>(kUnitMass / per_neighbor_ + 1, ~0U))) {}

  Mass operator()(uint32_t degree) const {
    return per_neighbor_ * std::clamp(degree, 1U, max_degree_);
  }

 private:
  // Round parameters often put a residual exactly on its threshold: 0.85 / 17 / 5000 is 1e-5. That
  // is not over it, and this margin keeps rounding from saying otherwise.
  static constexpr double kTieMargin = 1 + 0x1p-36;

  Mass per_neighbor_;
  uint32_t max_degree_;  // Beyond it a threshold would exceed all mass, and could overflow.
};

template <LocalGraph Graph, class Index>
class Push {
 public:
  Push(Graph& graph, Index& index, PushScratch& scratch, std::vector<Seed> seeds,
       const PushOptions& options, const PushControl& control)
      : graph_(graph),
        neighborhood_(graph, index, scratch),
        scratch_(scratch),
        seeds_(std::move(seeds)),
        control_(control),
        meter_(options.meter),
        onward_(1 - options.alpha),
        epsilon_(options.epsilon),
        threshold_(epsilon_) {
    if constexpr (DirectionalGraph<Graph>)
      has_degree_ranges_ = graph.direction() != WalkDirection::kOut;
  }

  absl::StatusOr<PushResult> Run(const Cancellation& cancellation) {
    SG_RETURN_IF_ERROR(scratch_.Reserve(kStride + seeds_.size(), 0));
    Start();
    absl::Status status = PushRounds(cancellation);
    if (meter_ != nullptr) {
      meter_->pushes.fetch_add(1, std::memory_order_relaxed);
      meter_->visits.fetch_add(edge_visits_, std::memory_order_relaxed);
    }
    neighborhood_.Close();
    if (!status.ok()) return status;
    return Finish();
  }

 private:
  static constexpr size_t kBatch = Neighborhood<Graph, Index>::kBatch;

  static constexpr size_t kBatchEdges = size_t{1} << 17;  // Under a millisecond's work.

  static Mass Share(double mass, double fraction) { return static_cast<Mass>(mass * fraction); }

  NodeId NodeAt(LocalId local_id) const { return scratch_.nodes.data()[local_id]; }

  // Exact for a node that is about to push. For others it may be too low, but 0 only if it is 0.
  uint32_t Degree(LocalId local_id) const {
    return has_degree_ranges_ ? scratch_.degrees.data()[local_id].least
                              : graph_.node(NodeAt(local_id)).degree;
  }

  // Reserves twice what is in use, which the buffers may double to, and room for rows with this
  // many edges in all.
  absl::Status ReserveMemory(size_t edges) {
    return scratch_.Reserve(std::min(neighborhood_.end() + edges, graph_.node_count() + kStride),
                            neighborhood_.kept_neighbors() + edges + scheduled_ / 4);
  }

  absl::Status PushRounds(const Cancellation& cancellation) {
    while (!cut_short_) {
      if (pusher_count_ == 0) SG_RETURN_IF_ERROR(Refine());
      if (pusher_count_ == 0) break;
      if (has_degree_ranges_) SG_RETURN_IF_ERROR(ResolveDegrees(cancellation));
      if (pusher_count_ == 0) continue;
      if (control_.max_visits != PushControl().max_visits) KeepWithinCap();
      if (control_.schedule != nullptr) {
        scheduled_ += pusher_count_;
        std::vector<NodeId>& round = control_.schedule->emplace_back(pusher_count_);
        for (size_t i = 0; i < pusher_count_; ++i) round[i] = NodeAt(scratch_.pushers.data()[i]);
      }
      SG_RETURN_IF_ERROR(PushRound(cancellation));
      if (meter_ != nullptr && edge_visits_ > meter_->max_visits) return TooMuchWork(*meter_);
    }
    return absl::OkStatus();
  }

  // The seeds have the first local ids, in their order.
  void Start() {
    for (const Seed& seed : seeds_) neighborhood_.Add(seed.node);
    InitializeNewNodes();
    LocalId* const pushers = scratch_.pushers.WithRoomFor(seeds_.size());
    Mass* const pushed_mass = scratch_.pushed_mass.WithRoomFor(seeds_.size());
    bool any_edge = false;
    for (LocalId i = 0; i < seeds_.size(); ++i) {
      any_edge |= Degree(kStride + i) > 0;
      pushers[i] = kStride + i;
      pushed_mass[i] = Share(kUnitMass, seeds_[i].weight);
    }
    if (any_edge) {
      pusher_count_ = seeds_.size();
    } else {  // No walk can leave, so all mass settles at the seeds.
      std::copy_n(pushed_mass, seeds_.size(), scratch_.settled.data() + kStride);
    }
  }

  // Fills in the scratch's entries for the nodes that were reached since the last call.
  void InitializeNewNodes() {
    constexpr size_t kRun = 256;
    const size_t end = neighborhood_.end();
    const size_t first = std::exchange(initialized_, end);
    const NodeId* const nodes = scratch_.nodes.data();
    uint64_t* const key_hashes = scratch_.key_hashes.WithRoomFor(end);
    Mass* const thresholds = scratch_.thresholds.WithRoomFor(end);
    Mass* const slack = scratch_.slack.WithRoomFor(end);
    std::fill_n(scratch_.settled.WithRoomFor(end) + first, end - first, 0);
    const auto fill_in = [=, threshold = threshold_](size_t local_id, const NodeInfo& info) {
      slack[local_id] = thresholds[local_id] = threshold(info.degree);
      key_hashes[local_id] = info.key_hash;
    };
    if (graph_.node_count() <= kCachedNodes) {
      for (size_t i = first; i < end; ++i) fill_in(i, graph_.node(nodes[i]));
    } else {
      std::array<const NodeInfo*, kRun> infos;
      for (size_t run = first; run < end; run += kRun) {
        const size_t count = std::min(kRun, end - run);
        for (size_t i = 0; i < count; ++i)
          __builtin_prefetch(infos[i] = &graph_.node(nodes[run + i]));
        for (size_t i = 0; i < count; ++i) fill_in(run + i, *infos[i]);
      }
    }
    if constexpr (DirectionalGraph<Graph>) {
      if (!has_degree_ranges_) return;
      DegreeRange* const degrees = scratch_.degrees.WithRoomFor(end);
      for (size_t local_id = first; local_id < end; ++local_id) {
        degrees[local_id] = graph_.degree_range(nodes[local_id]);
        slack[local_id] = thresholds[local_id] = threshold_(degrees[local_id].least);
      }
    }
  }

  // Brings a node's threshold in line with epsilon and its degree. Its residual stays.
  void UpdateThreshold(LocalId local_id) {
    const Mass threshold = threshold_(Degree(local_id));
    scratch_.slack.data()[local_id] -=
        std::exchange(scratch_.thresholds.data()[local_id], threshold) - threshold;
  }

  // A threshold starts from the node's least degree, so that only the rows of nodes that pass it
  // are read. Reads those of this round, and takes out the nodes that are under their true
  // threshold.
  absl::Status ResolveDegrees(const Cancellation& cancellation) {
    LocalId* const pushers = scratch_.pushers.data();
    Mass* const pushed_mass = scratch_.pushed_mass.data();
    DegreeRange* const degrees = scratch_.degrees.data();
    std::array<LocalId, kBatch> local_ids;
    std::array<NodeId, kBatch> ids;
    std::array<Row, kBatch> rows;
    for (size_t next = 0; next < pusher_count_;) {
      size_t count = 0;
      size_t edges = 0;
      for (; next < pusher_count_ && count < kBatch && edges < kBatchEdges; ++next) {
        const LocalId local_id = pushers[next];
        if (degrees[local_id].least == degrees[local_id].most) continue;
        edges += degrees[local_id].most;
        local_ids[count] = local_id;
        ids[count++] = NodeAt(local_id);
      }
      SG_RETURN_IF_ERROR(cancellation.Check());
      SG_RETURN_IF_ERROR(ReserveMemory(edges));
      SG_RETURN_IF_ERROR(graph_.ReadRows({ids.data(), count}, {rows.data(), count}));
      for (size_t i = 0; i < count; ++i) {
        const auto degree = static_cast<uint32_t>(rows[i].neighbors.size());
        degrees[local_ids[i]] = {degree, degree};
        UpdateThreshold(local_ids[i]);
      }
    }
    if (edge_visits_ == 0) return absl::OkStatus();  // The seeds push whatever their thresholds.
    const size_t count = std::exchange(pusher_count_, 0);
    for (size_t i = 0; i < count; ++i) {
      if (pushed_mass[i] > scratch_.thresholds.data()[pushers[i]]) {
        pushers[pusher_count_] = pushers[i];
        pushed_mass[pusher_count_++] = pushed_mass[i];
      } else {
        RestoreResidual(pushers[i], pushed_mass[i]);
      }
    }
    return absl::OkStatus();
  }

  // Returns the residual of a node that will not push after all.
  void RestoreResidual(LocalId local_id, Mass pushed_mass) {
    scratch_.slack.data()[local_id] -= pushed_mass;
  }

  void KeepWithinCap() {
    LocalId* const pushers = scratch_.pushers.data();
    Mass* const pushed_mass = scratch_.pushed_mass.data();
    // The round's dead ends share one visit to each seed.
    bool any_dead_end = false;
    const auto cost = [&](LocalId local_id) -> uint64_t {
      const uint32_t degree = Degree(local_id);
      return degree > 0 || any_dead_end ? degree : seeds_.size();
    };
    uint64_t visits = edge_visits_;
    const auto count = [&](LocalId local_id) {
      visits += cost(local_id);
      any_dead_end |= Degree(local_id) == 0;
    };
    std::for_each(pushers, pushers + pusher_count_, count);
    if (visits <= control_.max_visits) return;

    std::vector<std::tuple<uint64_t, LocalId, Mass>> round;
    round.reserve(pusher_count_);
    for (size_t i = 0; i < pusher_count_; ++i)
      round.emplace_back(scratch_.key_hashes.data()[pushers[i]], pushers[i], pushed_mass[i]);
    std::ranges::sort(round);
    cut_short_ = true;
    any_dead_end = false;
    visits = edge_visits_;
    pusher_count_ = 0;
    for (const auto& [key_hash, local_id, mass] : round) {
      if (visits + cost(local_id) > control_.max_visits) {
        RestoreResidual(local_id, mass);
        continue;
      }
      count(local_id);
      pushers[pusher_count_] = local_id;
      pushed_mass[pusher_count_++] = mass;
    }
  }

  // Lowers the thresholds until some node must push, unless the push is over.
  absl::Status Refine() {
    if (!control_.is_enough || edge_visits_ == 0) return absl::OkStatus();
    const size_t count = neighborhood_.nodes().size();
    const Mass* const settled = scratch_.settled.data() + kStride;
    Mass* const residuals = scratch_.residuals.WithRoomFor(count);
    const Mass* const thresholds = scratch_.thresholds.data() + kStride;
    const Mass* const slack = scratch_.slack.data() + kStride;
    Mass total = 0;
    for (size_t i = 0; i < count; ++i) total += residuals[i] = thresholds[i] - slack[i];
    SG_ASSIGN_OR_RETURN(const bool enough, control_.is_enough(Result(count, residuals, total)));
    if (enough) return absl::OkStatus();
    // A node whose shares have all been rounded to 0 has a local id, but was not reached.
    size_t pushed = 0;
    while (pushed < count &&
           (settled[pushed] > 0 || (residuals[pushed] == 0 && pushed >= seeds_.size())))
      ++pushed;
    // Once every node has pushed, all their neighbours are among them.
    if (pushed == count) return absl::OkStatus();
    while (pusher_count_ == 0 && epsilon_ > kLeastEpsilon) {
      epsilon_ = std::max(epsilon_ / 4, kLeastEpsilon);
      threshold_ = Thresholds(epsilon_);
      for (LocalId local_id = kStride; local_id < neighborhood_.end(); ++local_id)
        UpdateThreshold(local_id);
      CollectAll();
    }
    return absl::OkStatus();
  }

  // How many pushers, from `first` on, to take before the next check for cancellation. Adds their
  // edges to `edges`.
  size_t BatchLength(size_t first, size_t& edges) const {
    const size_t most = std::min(kBatch, pusher_count_ - first);
    size_t count = 0;
    for (; count < most && edges < kBatchEdges; ++count)
      edges += Degree(scratch_.pushers.data()[first + count]);
    return count;
  }

  // Pushes from every node of this round, whose residuals were taken before any of them began. Then
  // takes those of the next.
  absl::Status PushRound(const Cancellation& cancellation) {
    const uint64_t visits_before = edge_visits_;
    const size_t evictions = neighborhood_.evictions();
    // The padding of rows receives shares too. With this much slack it never has to push.
    std::fill_n(scratch_.slack.data(), kStride, 2 * kUnitMass);
    Mass returned = 0;
    // Except for the seeds' round, a round has at most 1 / epsilon edges.
    const bool is_short = visits_before > 0 && epsilon_ * kBatchEdges >= 1;
    for (size_t first = 0, count = 0; first < pusher_count_; first += count) {
      size_t edges = 0;  // A short round's edges are few, and are counted only once read.
      count = is_short ? std::min(kBatch, pusher_count_ - first) : BatchLength(first, edges);
      SG_RETURN_IF_ERROR(ReserveMemory(edges));
      const std::span<const LocalId> batch(scratch_.pushers.data() + first, count);
      SG_RETURN_IF_ERROR(cancellation.Check());
      SG_RETURN_IF_ERROR(neighborhood_.Load(batch));
      InitializeNewNodes();
      returned += DistributeMass(batch, scratch_.pushed_mass.data() + first);
    }
    const size_t receiving_seeds = returned > 0 ? seeds_.size() : 0;
    for (size_t i = 0; i < receiving_seeds; ++i)
      scratch_.slack.data()[kStride + i] -= Share(static_cast<double>(returned), seeds_[i].weight);
    edge_visits_ += receiving_seeds;

    // Scanning one node costs a sixteenth of an edge visit, so either way the cost is bounded by
    // the round's visits.
    if (neighborhood_.end() / 16 <= edge_visits_ - visits_before ||
        neighborhood_.evictions() != evictions) {
      CollectAll();
    } else {
      CollectRecipients(receiving_seeds);
    }
    return absl::OkStatus();
  }

  // Returns the mass that dead ends hand to the seeds.
  [[gnu::noinline]] Mass DistributeMass(std::span<const LocalId> batch, const Mass* pushed_mass) {
    Mass* const slack = scratch_.slack.data();
    Mass* const settled = scratch_.settled.data();
    // Dividing in a loop of its own keeps the divisions out of the mispredicted loop below.
    std::array<double, kBatch> per_weight;
    std::array<const PushScratch::LocalRow*, kBatch> rows;
    Mass returned = 0;
    uint64_t visits = 0;
    for (size_t i = 0; i < batch.size(); ++i) {
      const PushScratch::LocalRow& row = *(rows[i] = &neighborhood_.row(batch[i]));
      const Mass onward = Share(static_cast<double>(pushed_mass[i]), onward_);
      settled[batch[i]] += pushed_mass[i] - onward;
      visits += row.count;
      returned += row.count == 0 ? onward : 0;
      per_weight[i] = row.count == 0 ? 0 : static_cast<double>(onward) / row.strength;
    }
    edge_visits_ += visits;
    for (size_t i = 0; i < batch.size(); ++i) {
      const LocalId* const neighbors = scratch_.neighbors.data() + rows[i]->neighbors;
      const size_t count = rows[i]->count;
      if (rows[i]->weights == 0) {
        const Mass share = Share(per_weight[i], 1);
        for (size_t first = 0; first < count; first += kStride) {
          for (size_t k = 0; k < kStride; ++k) slack[neighbors[first + k]] -= share;
        }
      } else {
        const float* const weights = scratch_.weights.data() + rows[i]->weights;
        for (size_t k = 0; k < count; ++k) slack[neighbors[k]] -= Share(per_weight[i], weights[k]);
      }
    }
    return returned;
  }

  Mass TakeResidual(LocalId local_id) {
    const Mass threshold = scratch_.thresholds.data()[local_id];
    return threshold - std::exchange(scratch_.slack.data()[local_id], threshold);
  }

  // Finds the next round's nodes among all local ids.
  void CollectAll() {
    LocalId* const pushers = scratch_.pushers.WithRoomFor(neighborhood_.end());
    const size_t count = pusher_count_ =
        FindNegative({scratch_.slack.data(), neighborhood_.end()}, pushers);
    Mass* const pushed_mass = scratch_.pushed_mass.WithRoomFor(count);
    for (size_t i = 0; i < count; ++i) pushed_mass[i] = TakeResidual(pushers[i]);
  }

  // The same, among the nodes that received mass in this round.
  void CollectRecipients(size_t receiving_seeds) {
    std::swap(scratch_.pushers, scratch_.earlier_pushers);
    const std::span<const LocalId> earlier(scratch_.earlier_pushers.data(),
                                           std::exchange(pusher_count_, 0));
    LocalId* const pushers = scratch_.pushers.WithRoomFor(neighborhood_.end());
    Mass* const pushed_mass = scratch_.pushed_mass.WithRoomFor(neighborhood_.end());
    const auto check = [&](LocalId local_id) {
      if (scratch_.slack.data()[local_id] >= 0) return;
      pushers[pusher_count_] = local_id;
      pushed_mass[pusher_count_++] = TakeResidual(local_id);
    };
    for (const LocalId pusher : earlier) {
      const PushScratch::LocalRow& row = neighborhood_.row(pusher);
      std::for_each_n(scratch_.neighbors.data() + row.neighbors, row.count, check);
    }
    for (LocalId i = 0; i < receiving_seeds; ++i) check(kStride + i);
  }

  PushResult Finish() {
    for (size_t i = 0; i < pusher_count_; ++i)
      RestoreResidual(scratch_.pushers.data()[i], scratch_.pushed_mass.data()[i]);
    NodeId* const nodes = scratch_.nodes.data() + kStride;
    uint64_t* const key_hashes = scratch_.key_hashes.data() + kStride;
    Mass* const settled = scratch_.settled.data() + kStride;
    Mass* const residual = scratch_.thresholds.data() + kStride;
    const Mass* const slack = scratch_.slack.data() + kStride;
    size_t count = neighborhood_.nodes().size();
    Mass total = 0;
    Mass any_empty = 0;  // Negative if some node has no mass.
    for (size_t i = 0; i < count; ++i) {
      total += residual[i] -= slack[i];
      any_empty |= (residual[i] | settled[i]) - 1;
    }
    for (size_t i = count; any_empty < 0 && i-- > seeds_.size();) {
      if (residual[i] > 0 || settled[i] > 0) continue;
      --count;
      std::tie(nodes[i], key_hashes[i], settled[i], residual[i]) =
          std::tuple(nodes[count], key_hashes[count], settled[count], residual[count]);
    }
    return Result(count, residual, total);
  }

  // The first `count` nodes.
  PushResult Result(size_t count, const Mass* residuals, Mass total_residual) const {
    return {.nodes = {scratch_.nodes.data() + kStride, count},
            .key_hashes = {scratch_.key_hashes.data() + kStride, count},
            .settled = {scratch_.settled.data() + kStride, count},
            .residual = {residuals, count},
            .total_residual = total_residual,
            .edge_visits = edge_visits_,
            .epsilon = epsilon_,
            .cut_short = cut_short_};
  }

  Graph& graph_;
  Neighborhood<Graph, Index> neighborhood_;
  PushScratch& scratch_;
  const std::vector<Seed> seeds_;
  const PushControl& control_;
  PushMeter* const meter_;
  const double onward_;
  double epsilon_;
  Thresholds threshold_;
  size_t initialized_ = kStride;
  size_t pusher_count_ = 0;  // In this round.
  size_t scheduled_ = 0;
  uint64_t edge_visits_ = 0;
  bool cut_short_ = false;
  bool has_degree_ranges_ =
      false;  // Whether degrees come from the scratch, and not from the graph's nodes.
};

}  // namespace push_internal

// Requires valid options and seed weights. The result is valid until `scratch` is next used. Fails
// only if cancelled, past its meter's bound or the scratch's budget, or if the graph cannot be
// read; the scratch stays usable.
template <LocalGraph Graph>
absl::StatusOr<PushResult> ForwardPush(Graph& graph, std::span<const Seed> seeds,
                                       const PushOptions& options, const Cancellation& cancellation,
                                       PushScratch& scratch, const PushControl& control = {}) {
  scratch.Trim();
  const auto run = [&]<class Index>(Index& index) {
    return push_internal::Push<Graph, Index>(graph, index, scratch, NormalizeSeeds(seeds), options,
                                             control)
        .Run(cancellation);
  };
  return scratch.TryCoverDensely(graph.node_count()) ? run(scratch.dense) : run(scratch.sparse);
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_PAGERANK_FORWARD_PUSH_H_
