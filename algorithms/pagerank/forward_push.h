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
#include <cstring>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "algorithms/pagerank/push_options.h"
#include "algorithms/pagerank/push_scratch.h"
#include "base/cancellation.h"
#include "base/status.h"
#include "graph/local_graph.h"

namespace snapgraph {
namespace push_internal {

// A node's slot holds 2 * (threshold - residual) + 1, so it turns negative just when the node must
// push. An untouched slot is 0, which reads as a threshold of 0 with the low bit clear: the first
// mass to arrive turns it negative too. The edge loop thus watches one sign bit and never looks at
// a degree; Collect() sorts the two cases out once a round.
template <LocalGraph Graph, class Slots>
class Push {
 public:
  Push(Graph& graph, Slots& slots, PushScratch& scratch, std::vector<Seed> seeds,
       const PushOptions& options, const PushControl& control)
      : graph_(graph),
        slots_(slots),
        scratch_(scratch),
        seeds_(std::move(seeds)),
        control_(control),
        meter_(options.meter),
        onward_(1 - options.alpha) {
    SetEpsilon(options.epsilon);
  }

  absl::StatusOr<PushResult> Run(const Cancellation& cancellation) {
    Start();
    absl::Status status;
    while (status.ok() && !cut_short_ && (round_begin_ < pushes_ || Refine())) {
      if (control_.max_visits != PushControl().max_visits) KeepWithinCap();
      if (control_.schedule != nullptr) {
        control_.schedule->emplace_back(scratch_.pushers.data() + round_begin_,
                                        scratch_.pushers.data() + pushes_);
      }
      status = Spread(cancellation);
      Deliver();
      if (pushes_ > 2 * reached_ + kBatch) Settle();  // Memory follows the nodes, not the rounds.
      Collect();
      if (meter_ != nullptr && edge_visits_ > meter_->max_visits)
        status.Update(TooMuchWork(*meter_));
    }
    if (meter_ != nullptr) {
      meter_->pushes.fetch_add(1, std::memory_order_relaxed);
      meter_->visits.fetch_add(edge_visits_, std::memory_order_relaxed);
    }
    for (; pushes_ > round_begin_; --pushes_)
      GiveBack(scratch_.pushers.data()[pushes_ - 1], scratch_.pushed.data()[pushes_ - 1]);
    const PushResult result = Finish();
    if (!status.ok()) return status;
    return result;
  }

 private:
  static constexpr size_t kBatch = 256;     // Rows read together.
  static constexpr size_t kMail = 2048;     // Shares delivered together; they fit the L1 cache.
  static constexpr size_t kLookahead = 32;  // Items between a prefetch and its use.
  static constexpr size_t kStride = 16;     // Shares written at once: most rows, without a branch.

  // Round parameters often put a residual exactly on its threshold: 0.85 / 17 / 5000 is 1e-5. That
  // is not over it, and this margin keeps rounding from saying otherwise.
  static constexpr double kTieMargin = 1 + 0x1p-36;

  void SetEpsilon(double epsilon) {
    epsilon_ = epsilon;
    per_neighbor_ = static_cast<Mass>(epsilon * kTieMargin * kUnitMass);
    max_degree_ = kUnitMass / per_neighbor_ + 1;
  }

  Mass Threshold(uint32_t degree) const {
    return std::min(per_neighbor_ * std::min<Mass>(std::max(degree, 1U), max_degree_), kUnitMass);
  }

  static Mass Share(double mass, double fraction) { return static_cast<Mass>(mass * fraction); }

  void MakeRoom(size_t nodes) {
    scratch_.nodes.WithRoomFor(reached_ + nodes);
    scratch_.key_hashes.WithRoomFor(reached_ + nodes);
    scratch_.thresholds.WithRoomFor(reached_ + nodes);
    scratch_.pushers.WithRoomFor(pushes_ + nodes);
    scratch_.pushed.WithRoomFor(pushes_ + nodes);
  }

  void Start() {
    MakeRoom(seeds_.size());
    slots_.MakeRoom(seeds_.size());
    bool any_edge = false;
    for (const Seed& seed : seeds_) {
      const NodeInfo& info = graph_.node(seed.node);
      any_edge |= info.degree > 0;
      slots_[seed.node] = 2 * Threshold(info.degree) + 1;
      scratch_.nodes.data()[reached_] = seed.node;
      scratch_.key_hashes.data()[reached_] = info.key_hash;
      scratch_.thresholds.data()[reached_++] = Threshold(info.degree);
      scratch_.pushers.data()[pushes_] = seed.node;
      scratch_.pushed.data()[pushes_++] = Share(kUnitMass, seed.weight);
    }
    if (!any_edge) round_begin_ = pushes_;  // No walk can leave, so all mass settles in place.
  }

  // Returns the residual of a node that will not push after all.
  void GiveBack(NodeId node, Mass held) { slots_[node] -= 2 * held; }

  void KeepWithinCap() {
    NodeId* const pushers = scratch_.pushers.data();
    Mass* const pushed = scratch_.pushed.data();
    // The round's dead ends share one visit to each seed.
    bool any_dead_end = false;
    const auto cost = [&](NodeId node) -> uint64_t {
      const uint32_t degree = graph_.node(node).degree;
      return degree > 0 || any_dead_end ? degree : seeds_.size();
    };
    uint64_t visits = edge_visits_;
    const auto count = [&](NodeId node) {
      visits += cost(node);
      any_dead_end |= graph_.node(node).degree == 0;
    };
    std::for_each(pushers + round_begin_, pushers + pushes_, count);
    if (visits <= control_.max_visits) return;

    std::vector<std::tuple<uint64_t, NodeId, Mass>> round;
    for (size_t i = round_begin_; i < pushes_; ++i) {
      round.emplace_back(uint64_t{graph_.node(pushers[i]).key_hash}, pushers[i], pushed[i]);
    }
    std::ranges::sort(round);
    cut_short_ = true;
    any_dead_end = false;
    visits = edge_visits_;
    pushes_ = round_begin_;
    for (const auto& [key_hash, node, held] : round) {
      if (visits + cost(node) > control_.max_visits) {
        GiveBack(node, held);
        continue;
      }
      count(node);
      pushers[pushes_] = node;
      pushed[pushes_++] = held;
    }
  }

  // Lowers the thresholds until some node must push. Returns false if the push is over instead.
  bool Refine() {
    if (!control_.is_enough || edge_visits_ == 0 ||
        control_.is_enough({scratch_.nodes.data(), reached_}))
      return false;
    // Once every node has pushed, all their neighbours are among them.
    Settle();
    if (std::ranges::count(std::span(scratch_.settled.data(), reached_), 0) == 0) return false;
    while (round_begin_ == pushes_ && epsilon_ > kLeastEpsilon) {
      SetEpsilon(std::max(epsilon_ / 4, kLeastEpsilon));
      NodeId* const alerted = scratch_.alerted.WithRoomFor(reached_);
      for (size_t i = 0; i < reached_; ++i) {
        const NodeId node = scratch_.nodes.data()[i];
        const Mass threshold = Threshold(graph_.node(node).degree);
        int64_t& slot = slots_[node];
        slot -= 2 * (std::exchange(scratch_.thresholds.data()[i], threshold) - threshold);
        if (slot < 0) alerted[alerts_++] = node;
      }
      Collect();
    }
    return round_begin_ < pushes_;
  }

  // Pushes from every node of this round. Their residuals were taken before any of them began.
  absl::Status Spread(const Cancellation& cancellation) {
    Mass returned = 0;
    for (; round_begin_ < pushes_; round_begin_ = std::min(round_begin_ + kBatch, pushes_)) {
      const size_t count = std::min(kBatch, pushes_ - round_begin_);
      SG_RETURN_IF_ERROR(cancellation.Check());
      SG_RETURN_IF_ERROR(
          graph_.ReadRows({scratch_.pushers.data() + round_begin_, count}, {rows_.data(), count}));
      for (size_t i = 0; i < count; ++i) __builtin_prefetch(rows_[i].neighbors.data());
      Mass* held = scratch_.pushed.data() + round_begin_;
      for (size_t i = 0; i < count; ++i) {
        const Mass onward = Share(static_cast<double>(held[i]), onward_);
        held[i] -= onward;
        if (rows_[i].neighbors.empty()) {
          returned += onward;
        } else {
          Post(rows_[i], static_cast<double>(onward) / rows_[i].strength);
        }
      }
    }
    if (returned > 0) {
      for (const Seed& seed : seeds_) {
        Post({.neighbors = {&seed.node, 1}}, static_cast<double>(returned) * seed.weight);
      }
    }
    return absl::OkStatus();
  }

  // Queues a row's shares. Rows are short, so only a queue across them lets Deliver() look ahead.
  void Post(const Row& row, double mass_per_weight) {
    edge_visits_ += row.neighbors.size();
    for (size_t done = 0; done < row.neighbors.size();) {
      if (posted_ == kMail) Deliver();
      const size_t count = std::min(row.neighbors.size() - done, kMail - posted_);
      std::memcpy(&recipients_[posted_], &row.neighbors[done], count * sizeof(NodeId));
      if (row.weights == nullptr) {
        Mass* const out = &shares_[posted_];
        const Mass share = Share(mass_per_weight, 1);
        for (size_t i = 0; i < count; i += kStride) std::fill_n(out + i, kStride, share);
      } else {
        for (size_t i = 0; i < count; ++i) {
          shares_[posted_ + i] = Share(mass_per_weight, row.weights[done + i]);
        }
      }
      posted_ += count;
      done += count;
    }
  }

  // Adds the queued shares to their slots, and notes the slots that turn negative.
  void Deliver() {
    const size_t count = std::exchange(posted_, 0);
    slots_.MakeRoom(count);
    NodeId* const alerted = scratch_.alerted.WithRoomFor(alerts_ + count);
    size_t alerts = alerts_;
    for (size_t i = 0; i < std::min(count, kLookahead); ++i) slots_.Prefetch(recipients_[i]);
    for (size_t i = 0; i < count; ++i) {
      slots_.Prefetch(recipients_[i + kLookahead]);
      const NodeId node = recipients_[i];
      int64_t& slot = slots_[node];
      const int64_t before = slot;
      const int64_t after = before - 2 * shares_[i];
      slot = after;
      alerted[alerts] = node;
      alerts += static_cast<uint64_t>(after & ~before) >> 63;
    }
    alerts_ = alerts;
  }

  // GCC drops a call that only prefetches, unless it is inlined first.
  [[gnu::always_inline]] void Prefetch(NodeId node) const {
    __builtin_prefetch(&graph_.node(node));
    slots_.Prefetch(node);
  }

  // Gives newly reached nodes their thresholds, and takes the residuals of the next round's nodes.
  // Neither test is predictable, so both lists are written always and advanced conditionally.
  void Collect() {
    MakeRoom(alerts_);
    const std::span<const NodeId> alerted(scratch_.alerted.data(), std::exchange(alerts_, 0));
    NodeId* const nodes = scratch_.nodes.data();
    uint64_t* const key_hashes = scratch_.key_hashes.data();
    Mass* const thresholds = scratch_.thresholds.data();
    NodeId* const pushers = scratch_.pushers.data();
    Mass* const pushed = scratch_.pushed.data();
    size_t reached = reached_;
    size_t pushes = pushes_;
    for (size_t i = 0; i < std::min(alerted.size(), kLookahead); ++i) Prefetch(alerted[i]);
    for (size_t i = 0; i < alerted.size(); ++i) {
      if (i + kLookahead < alerted.size()) Prefetch(alerted[i + kLookahead]);
      const NodeId node = alerted[i];
      const NodeInfo info = graph_.node(node);
      const Mass threshold = Threshold(info.degree);
      const int64_t empty = 2 * threshold + 1;
      int64_t& slot = slots_[node];
      const int64_t is_new = ~slot & 1;
      const int64_t state = slot + (empty & -is_new);
      const int64_t over = state >> 63;  // All ones or none.
      slot = (empty & over) | (state & ~over);
      nodes[reached] = node;
      key_hashes[reached] = info.key_hash;
      thresholds[reached] = threshold;
      reached += is_new;
      pushers[pushes] = node;
      pushed[pushes] = threshold - (state >> 1);
      pushes -= over;
    }
    reached_ = reached;
    pushes_ = pushes;
  }

  // Adds the logged pushes to `settled`. To find each pusher's place there, slots lend their room
  // to an index while `residual` holds their states.
  void SumPushes() {
    const NodeId* const nodes = scratch_.nodes.data();
    Mass* const states = scratch_.residual.WithRoomFor(reached_);
    Mass* const settled = scratch_.settled.WithRoomFor(reached_);
    std::fill(settled + summed_, settled + reached_, 0);
    summed_ = reached_;
    for (size_t i = 0, count = reached_; i < count; ++i) {
      states[i] = std::exchange(slots_[nodes[i]], i);
    }
    for (size_t i = 0, count = pushes_; i < count; ++i) {
      settled[slots_[scratch_.pushers.data()[i]]] += scratch_.pushed.data()[i];
    }
    round_begin_ = pushes_ = 0;
  }

  void Settle() {
    SumPushes();
    for (size_t i = 0; i < reached_; ++i) {
      slots_[scratch_.nodes.data()[i]] = scratch_.residual.data()[i];
    }
  }

  PushResult Finish() {
    SumPushes();
    PushResult result{.nodes = {scratch_.nodes.data(), reached_},
                      .key_hashes = {scratch_.key_hashes.data(), reached_},
                      .settled = {scratch_.settled.data(), reached_},
                      .residual = {scratch_.residual.data(), reached_},
                      .edge_visits = edge_visits_,
                      .epsilon = epsilon_,
                      .cut_short = cut_short_};
    slots_.Clear(result.nodes);
    Mass* const residual = scratch_.residual.data();
    const Mass* const thresholds = scratch_.thresholds.data();
    Mass total = 0;
    for (size_t i = 0; i < result.nodes.size(); ++i) {
      residual[i] = thresholds[i] - (residual[i] >> 1);
      total += residual[i];
    }
    result.total_residual = total;
    return result;
  }

  Graph& graph_;
  Slots& slots_;
  PushScratch& scratch_;
  const std::vector<Seed> seeds_;
  const PushControl& control_;
  PushMeter* const meter_;
  const double onward_;
  double epsilon_ = 0;
  Mass per_neighbor_ = 0;
  Mass max_degree_ = 0;  // Beyond it a threshold would exceed all mass, and could overflow.
  std::array<Row, kBatch> rows_;
  std::array<NodeId, kMail + kLookahead> recipients_{};
  std::array<Mass, kMail + kStride> shares_;
  size_t posted_ = 0;
  size_t reached_ = 0;
  size_t summed_ = 0;  // How many entries of `settled` are in use.
  size_t pushes_ = 0;
  size_t round_begin_ = 0;  // The pushes from here on are still to be made.
  size_t alerts_ = 0;
  uint64_t edge_visits_ = 0;
  bool cut_short_ = false;
};

}  // namespace push_internal

// Requires valid options and seed weights. The result is valid until `scratch` is next used. Fails
// only if cancelled, past its meter's bound, or if the graph cannot be read; the scratch stays
// usable.
template <LocalGraph Graph>
absl::StatusOr<PushResult> ForwardPush(Graph& graph, std::span<const Seed> seeds,
                                       const PushOptions& options, const Cancellation& cancellation,
                                       PushScratch& scratch, const PushControl& control = {}) {
  scratch.Trim();
  const auto run = [&]<class Slots>(Slots& slots) {
    return push_internal::Push<Graph, Slots>(graph, slots, scratch, NormalizeSeeds(seeds), options,
                                             control)
        .Run(cancellation);
  };
  if (graph.node_count() > scratch.dense_node_limit) return run(scratch.sparse);
  scratch.dense.Cover(graph.node_count());
  return run(scratch.dense);
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_PAGERANK_FORWARD_PUSH_H_
