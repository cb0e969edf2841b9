#include "server/recommend/staged_ranking.h"

#include <algorithm>

namespace snapgraph {
namespace {

// The first nodes that a push reaches are not yet the best, so it goes on to this many.
constexpr size_t kLeastReached = 100;

// And until this share of its mass has come far enough to tell them apart.
constexpr double kLeastShare = 0.1;

constexpr size_t kScoresPerCheck = 1 << 14;

}  // namespace

absl::StatusOr<bool> StagedRanking::IsEnough(const PushResult& push) {
  if (stages_.empty()) {
    SG_ASSIGN_OR_RETURN(const bool trusted, CanBeTrusted(push));
    if (!trusted) return false;
  }
  SG_RETURN_IF_ERROR(AddStage(push));
  SG_ASSIGN_OR_RETURN(full_, Suffices(ranked_.size(), options_.top));
  return full_;
}

absl::StatusOr<std::vector<ScoredNode>> StagedRanking::Finish(const PushResult& push) {
  if (!full_) SG_RETURN_IF_ERROR(AddStage(push));
  return std::move(ranked_);
}

// On dense data, two or three users can supply the first 100 items while nearly all mass still
// waits at the other users. So a share of the mass must have taken a third step, or have come to
// nodes that could be returned.
absl::StatusOr<bool> StagedRanking::CanBeTrusted(const PushResult& push) {
  const double onward = 1 - options_.alpha;
  const double residual = ToProbability(push.total_residual);
  bool spread = residual <= onward * onward * (1 - kLeastShare * options_.alpha);
  size_t reached = 0;
  Mass arrived = 0;
  for (size_t i = 0; i < push.nodes.size() && (reached < kLeastReached || !spread); ++i) {
    if (i % kScoresPerCheck == 0) SG_RETURN_IF_ERROR(cancellation_.Check());
    const Mass mass = push.settled[i] + push.residual[i];
    if (mass == 0 || !eligible_.Admits(push.nodes[i])) continue;
    ++reached;
    arrived += mass;
    spread |= ToProbability(arrived) >= kLeastShare * residual;
  }
  SG_ASSIGN_OR_RETURN(const bool enough, Suffices(reached, kLeastReached));
  return enough && (spread || reached <= 1);  // One node has no order to get wrong.
}

// Whether `count` nodes are as many as wanted, or all that an edge leads to.
absl::StatusOr<bool> StagedRanking::Suffices(size_t count, size_t wanted) {
  if (count >= wanted) return true;
  if (!reachable_) {
    SG_ASSIGN_OR_RETURN(reachable_,
                        eligible_.CountReachable(std::max(options_.top, kLeastReached)));
  }
  return count >= *reachable_;
}

absl::Status StagedRanking::AddStage(const PushResult& push) {
  for (size_t i = earlier_.size(); i < ranked_.size(); ++i) earlier_.insert(ranked_[i].node);
  BestNodes best(options_.top - ranked_.size());
  for (size_t i = 0; i < push.nodes.size(); ++i) {
    if (i % kScoresPerCheck == 0) SG_RETURN_IF_ERROR(cancellation_.Check());
    const NodeId id = push.nodes[i];
    double score = CertainScore(push, i, options_.alpha);
    if (score < best.cutoff() || !eligible_.Admits(id) || earlier_.contains(id)) continue;
    if (options_.damping > 0) {
      SG_ASSIGN_OR_RETURN(score, Damped(id, score, best.cutoff()));
    }
    if (score > 0) best.Offer(id, score);
  }
  const std::vector<ScoredNode> added = best.Take();
  if (added.empty()) return absl::OkStatus();

  double factor = 1;  // A power of two, which keeps every tie and every difference.
  if (!ranked_.empty()) {
    const double floor = std::ranges::min(ranked_, {}, &ScoredNode::score).score;
    const double highest = std::ranges::max(added, {}, &ScoredNode::score).score;
    while (factor > 0 && highest * factor >= floor) factor /= 2;
  }
  for (const auto& [node, score] : added) ranked_.push_back({node, score * factor});
  stages_.push_back({std::min(ranked_.size(), options_.top), schedule_.size(), push.edge_visits});
  return absl::OkStatus();
}

// A score that is sure to end below `cutoff` may be left too high, which saves reading a row.
absl::StatusOr<double> StagedRanking::Damped(NodeId id, double score, double cutoff) {
  const DegreeRange degree = reader_.arrival_range(id);
  const double at_most = score * damping_(degree.least);
  if (degree.least == degree.most || at_most < cutoff) return at_most;
  Row row;
  SG_RETURN_IF_ERROR(cancellation_.Check());
  SG_RETURN_IF_ERROR(reader_.ReadRows({&id, 1}, {&row, 1}));
  return score * damping_(static_cast<uint32_t>(row.neighbors.size()));
}

}  // namespace snapgraph
