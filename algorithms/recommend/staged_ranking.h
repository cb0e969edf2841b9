#ifndef SNAPGRAPH_ALGORITHMS_RECOMMEND_STAGED_RANKING_H_
#define SNAPGRAPH_ALGORITHMS_RECOMMEND_STAGED_RANKING_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "algorithms/pagerank/push_options.h"
#include "algorithms/pagerank/ranking.h"
#include "algorithms/recommend/damping.h"
#include "base/cancellation.h"
#include "base/status.h"
#include "graph/local_graph.h"

namespace snapgraph {

struct RankingOptions {
  size_t top = 1;
  double alpha = 0;
  double damping = 0;
  bool refines = true;  // Otherwise the first stage is the only one.
};

struct RankingStage {
  size_t end = 0;     // How many nodes are ranked after it.
  size_t rounds = 0;  // How many of the push's rounds had run by then.
  uint64_t edge_visits = 0;
};

// Halves the added scores until they lie below those of `ranked`, and appends them.
inline void AppendBelow(std::span<const ScoredNode> added, std::vector<ScoredNode>& ranked) {
  double factor = 1;  // A power of two, which keeps every tie and every difference.
  if (!ranked.empty() && !added.empty()) {
    const double floor = std::ranges::min(ranked, {}, &ScoredNode::score).score;
    const double highest = std::ranges::max(added, {}, &ScoredNode::score).score;
    while (factor > 0 && highest * factor >= floor) factor /= 2;
  }
  for (const auto& [node, score] : added) ranked.push_back({node, score * factor});
}

// Ranks the nodes of a push that is refined until the list is full, so that a longer list begins
// with the shorter one.
//
// The first stage ranks all that the push has reached once it can be trusted, which does not depend
// on `top`. Each finer epsilon is another stage, which appends the nodes that are new. Their scores
// are halved until they lie below the earlier ones, so scores still fall and are still lower
// bounds.
//
// `Graph` is a DirectionalGraph with arrival_range(id), which bounds a node's incoming edges.
// `Filter` has Admits(id), Boost(id), most_boost(), and CountAdmitted(limit) for how many admitted
// nodes have such an edge. Its IsOpen(id) and CountOpen(limit) leave out what narrows a query, so
// that the first stage costs the same however few nodes are admitted.
template <class Graph, class Filter>
class StagedRanking {
 public:
  // The references must outlive it. `schedule` is the push's, or stays empty.
  StagedRanking(const RankingOptions& options, const Filter& eligible, Graph& graph,
                const PushSchedule& schedule, const Cancellation& cancellation)
      : options_(options),
        eligible_(eligible),
        graph_(graph),
        schedule_(schedule),
        cancellation_(cancellation),
        damping_(options.damping) {}

  // For PushControl::is_enough.
  absl::StatusOr<bool> IsEnough(const PushResult& push);

  // Takes the push as it ended. Returns the `top` best and those that tie with the last of them, in
  // no set order. Call it once.
  absl::StatusOr<std::vector<ScoredNode>> Finish(const PushResult& push);

  const std::vector<RankingStage>& stages() const { return stages_; }

 private:
  // The first nodes that a push reaches are not yet the best, so it goes on to this many.
  static constexpr size_t kLeastReached = 100;

  // And until this share of its mass has come far enough to tell them apart.
  static constexpr double kLeastShare = 0.1;

  static constexpr size_t kScoresPerCheck = 512;  // A filter may be costly.

  absl::StatusOr<bool> CanBeTrusted(const PushResult& push);
  absl::Status AddStage(const PushResult& push);
  absl::StatusOr<double> Damped(NodeId id, double score, double cutoff);

  const RankingOptions options_;
  const Filter& eligible_;
  Graph& graph_;
  const PushSchedule& schedule_;
  const Cancellation& cancellation_;
  Damping damping_;
  std::vector<ScoredNode> ranked_;
  std::vector<RankingStage> stages_;
  absl::flat_hash_set<NodeId> earlier_;  // Those ranked before the stage at hand.
  std::optional<size_t> open_;           // These two are counted only if need be.
  std::optional<size_t> admitted_;
  bool full_ = false;
};

template <class Graph, class Filter>
absl::StatusOr<bool> StagedRanking<Graph, Filter>::IsEnough(const PushResult& push) {
  if (stages_.empty()) {
    SG_ASSIGN_OR_RETURN(const bool trusted, CanBeTrusted(push));
    if (!trusted) return false;
  }
  SG_RETURN_IF_ERROR(AddStage(push));
  full_ = !options_.refines || ranked_.size() >= options_.top;
  if (!full_ && !admitted_) {
    SG_ASSIGN_OR_RETURN(admitted_, eligible_.CountAdmitted(options_.top));
  }
  return full_ = full_ || ranked_.size() >= *admitted_;
}

template <class Graph, class Filter>
absl::StatusOr<std::vector<ScoredNode>> StagedRanking<Graph, Filter>::Finish(
    const PushResult& push) {
  if (!full_) SG_RETURN_IF_ERROR(AddStage(push));
  return std::move(ranked_);
}

// On dense data, two or three users can supply the first 100 items while nearly all mass still
// waits at the other users. So a share of the mass must have taken a third step, or have come to
// nodes that could be returned.
template <class Graph, class Filter>
absl::StatusOr<bool> StagedRanking<Graph, Filter>::CanBeTrusted(const PushResult& push) {
  const double onward = 1 - options_.alpha;
  const double residual = ToProbability(push.total_residual);
  bool spread = residual <= onward * onward * (1 - kLeastShare * options_.alpha);
  size_t reached = 0;
  Mass arrived = 0;
  for (size_t i = 0; i < push.nodes.size() && (reached < kLeastReached || !spread); ++i) {
    if (i % kScoresPerCheck == 0) SG_RETURN_IF_ERROR(cancellation_.Check());
    const Mass mass = push.settled[i] + push.residual[i];
    if (mass == 0 || !eligible_.IsOpen(push.nodes[i])) continue;
    ++reached;
    arrived += mass;
    spread |= ToProbability(arrived) >= kLeastShare * residual;
  }
  if (reached < kLeastReached && !open_) {
    SG_ASSIGN_OR_RETURN(open_, eligible_.CountOpen(kLeastReached));
  }
  const bool enough = reached >= open_.value_or(kLeastReached);
  return enough && (spread || reached <= 1);  // One node has no order to get wrong.
}

template <class Graph, class Filter>
absl::Status StagedRanking<Graph, Filter>::AddStage(const PushResult& push) {
  for (size_t i = earlier_.size(); i < ranked_.size(); ++i) earlier_.insert(ranked_[i].node);
  BestNodes best(options_.top - ranked_.size());
  for (size_t i = 0, tried = 0;; ++i) {
    i = SkipLowScores(push, i, options_.alpha, best.cutoff() / eligible_.most_boost());
    if (i == push.nodes.size()) break;
    if (tried++ % kScoresPerCheck == 0) SG_RETURN_IF_ERROR(cancellation_.Check());
    const NodeId id = push.nodes[i];
    if (!eligible_.Admits(id) || earlier_.contains(id)) continue;
    double score = CertainScore(push, i, options_.alpha) * eligible_.Boost(id);
    if (options_.damping > 0) {
      SG_ASSIGN_OR_RETURN(score, Damped(id, score, best.cutoff()));
    }
    if (score > 0) best.Offer(id, score);
  }
  const std::vector<ScoredNode> added = best.Take();
  if (added.empty()) return absl::OkStatus();

  AppendBelow(added, ranked_);
  stages_.push_back({std::min(ranked_.size(), options_.top), schedule_.size(), push.edge_visits});
  return absl::OkStatus();
}

// A score that is sure to end below `cutoff` may be left too high, which saves reading a row.
template <class Graph, class Filter>
absl::StatusOr<double> StagedRanking<Graph, Filter>::Damped(NodeId id, double score,
                                                            double cutoff) {
  const DegreeRange degree = graph_.arrival_range(id);
  const double at_most = score * damping_(degree.least);
  if (degree.least == degree.most || at_most < cutoff) return at_most;
  Row row;
  SG_RETURN_IF_ERROR(cancellation_.Check());
  SG_RETURN_IF_ERROR(graph_.ReadRows({&id, 1}, {&row, 1}));
  return score * damping_(static_cast<uint32_t>(row.neighbors.size()));
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_RECOMMEND_STAGED_RANKING_H_
