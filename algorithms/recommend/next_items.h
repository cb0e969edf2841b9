#ifndef SNAPGRAPH_ALGORITHMS_RECOMMEND_NEXT_ITEMS_H_
#define SNAPGRAPH_ALGORITHMS_RECOMMEND_NEXT_ITEMS_H_

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "algorithms/pagerank/push_scratch.h"
#include "algorithms/pagerank/ranking.h"
#include "algorithms/recommend/damping.h"
#include "algorithms/recommend/next_item_walk.h"
#include "algorithms/recommend/tag_taste.h"
#include "base/cancellation.h"
#include "base/status.h"
#include "graph/kind_set.h"

namespace snapgraph {

struct NextItemQuery {
  std::span<const HistoryItem> history;  // Newest first.
  const NextItemWeights& weights;
  const Trend& trend;  // The items'.
  KindSet item_kinds;
  uint8_t visitor_kind = 0;
  bool wants_repeats = false;
  uint64_t max_visits = std::numeric_limits<uint64_t>::max();  // Checked between history items.
  TagTaste* taste = nullptr;                                   // Of the history; null without tags.
};

// The arrays belong to the scratch.
struct NextItemScores {
  double score(size_t i) const { return static_cast<double>(masses[i]) / kHistoryMass; }

  std::span<const NodeId> nodes;  // In no set order. Some may have no mass.
  std::span<const Mass> masses;
  size_t walked = 0;  // How many of the history's items the work allowed.
  uint64_t edge_visits = 0;
};

// What an item's score is multiplied by: the share of its edges that is recent, drawn toward the
// usual share where it has few.
template <TimedGraph Graph>
inline double RecentShare(const Graph& graph, const Trend& trend, NodeId item) {
  constexpr double kPseudoEdges = 5;
  const double share = (graph.heat(item) + kPseudoEdges * trend.usual_share) /
                       (graph.edge_count(item) + kPseudoEdges);
  // Where nearly nothing is recent, the share alone would only favour rare items.
  return trend.credibility * share + std::max(Trend::kLeastUsualShare - trend.usual_share, 0.0);
}

namespace next_items_internal {

// Sums each node's mass under a local id.
template <class Index>
class MassSums {
 public:
  MassSums(Index& index, PushScratch& scratch) : index_(index), scratch_(scratch) {}
  MassSums(const MassSums&) = delete;
  ~MassSums() { index_.Clear(nodes()); }

  absl::Status Reserve(size_t count) {
    if (end_ + count <= room_) return absl::OkStatus();
    const size_t room = std::max<size_t>(2 * (end_ + count), 1024);
    SG_RETURN_IF_ERROR(scratch_.Reserve(room / 4, 0));  // It uses a fraction of a push's arrays.
    index_.MakeRoom(room);
    nodes_ = scratch_.nodes.WithRoomFor(room);
    masses_ = scratch_.settled.WithRoomFor(room);
    std::fill(masses_ + room_, masses_ + room, 0);
    room_ = room;
    return absl::OkStatus();
  }

  template <class MassOf>
  void Add(const NodeId* nodes, size_t count, MassOf mass_of) {
    NodeId* const listed = nodes_;
    Mass* const masses = masses_;
    LocalId end = end_;
    added_ += count;
    if (added_ > kAddsToSettle * size_t{end}) {
      for (size_t i = 0; i < count; ++i) {
        LocalId& entry = index_[nodes[i]];
        if (entry == 0) [[unlikely]]
          listed[entry = end++] = nodes[i];
        masses[entry] += mass_of(i);
      }
    } else {
      // Whether a node is new cannot be predicted, so it is always listed, and counted only if so.
      for (size_t i = 0; i < count; ++i) {
        const NodeId node = nodes[i];
        const Mass mass = mass_of(i);
        LocalId& entry = index_[node];
        const LocalId is_new = entry == 0 ? 1 : 0;
        const LocalId local_id = entry | (end & -is_new);
        entry = local_id;
        listed[end] = node;
        end += is_new;
        masses[local_id] += mass;
      }
    }
    end_ = end;
  }

  void Add(NodeId node, double mass) {
    Add(&node, 1, [mass](size_t) { return static_cast<Mass>(mass); });
  }

  std::span<const NodeId> nodes() const { return {nodes_ + (room_ > 0 ? 1 : 0), end_ - 1}; }
  std::span<Mass> masses() const { return {masses_ + (room_ > 0 ? 1 : 0), end_ - 1}; }

 private:
  static constexpr size_t kAddsToSettle = 12;  // With so many for each node, few nodes are new.

  Index& index_;
  PushScratch& scratch_;
  NodeId* nodes_ = nullptr;
  Mass* masses_ = nullptr;
  LocalId end_ = 1;
  size_t room_ = 0;
  size_t added_ = 0;
};

// Returns how many it added to.
template <class Index>
absl::StatusOr<uint64_t> AddBestSellers(const TagTaste& taste, double mass, MassSums<Index>& sums) {
  uint64_t added = 0;
  std::vector<NodeId> items;
  for (const TagTaste::Liked& liked : taste.liked()) {
    taste.index().BestSellers(liked.tag.id, items);
    SG_RETURN_IF_ERROR(sums.Reserve(items.size()));
    sums.Add(items.data(), items.size(),
             [each = static_cast<Mass>(mass * BestSellerShare(liked))](size_t) { return each; });
    added += items.size();
  }
  return added;
}

template <TimedGraph Graph, class Index>
absl::StatusOr<NextItemScores> Score(Graph& graph, const NextItemQuery& query,
                                     const Cancellation& cancellation, MassSums<Index>& sums) {
  NextItemScores scores;
  NextItemWalk walk(graph, query.weights, query.visitor_kind);
  for (; scores.walked < query.history.size() && scores.edge_visits < query.max_visits;
       ++scores.walked) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    SG_ASSIGN_OR_RETURN(const uint64_t visits, walk.From(query.history[scores.walked], sums));
    scores.edge_visits += visits;
  }
  const NextItemSettings& settings = query.weights.settings();
  if (query.taste != nullptr && settings.tag_sellers > 0) {
    SG_ASSIGN_OR_RETURN(const uint64_t added,
                        AddBestSellers(*query.taste, kHistoryMass * settings.tag_sellers, sums));
    scores.edge_visits += added;
  }
  SG_RETURN_IF_ERROR(sums.Reserve(query.trend.hottest.size() + query.history.size() + 1));

  Mass walked = 0;
  for (size_t i = 0; const NodeId node : sums.nodes()) {
    Mass& mass = sums.masses()[i++];
    const double share =
        query.item_kinds.Has(graph.kind(node)) ? RecentShare(graph, query.trend, node) : 0;
    mass = static_cast<Mass>(static_cast<double>(mass) * share);
    walked += mass;
  }
  const double total = walked > 0 ? static_cast<double>(walked) : kHistoryMass;
  double heat = 0;
  for (const Trend::HotNode& hot : query.trend.hottest) heat += hot.heat;
  const double prior =
      settings.prior * query.trend.credibility * total * std::max(1 - query.trend.usual_share, 0.0);
  for (const Trend::HotNode& hot : query.trend.hottest) sums.Add(hot.node, prior * hot.heat / heat);
  if (query.wants_repeats) {
    for (const auto& [item, weight] : query.history)
      sums.Add(item, settings.repeat * total * weight);
  }
  scores.nodes = sums.nodes();
  scores.masses = sums.masses();
  return scores;
}

}  // namespace next_items_internal

// Scores what a visitor with this history may take next; docs/next-item.md has the method.
// Masses are integers, so no score depends on the order of nodes. It fails only if cancelled, past
// the scratch's budget, or if the graph cannot be read.
template <TimedGraph Graph>
absl::StatusOr<NextItemScores> ScoreNextItems(Graph& graph, const NextItemQuery& query,
                                              const Cancellation& cancellation,
                                              PushScratch& scratch) {
  scratch.Trim();
  const auto run = [&](auto& index) {
    next_items_internal::MassSums sums(index, scratch);
    return next_items_internal::Score(graph, query, cancellation, sums);
  };
  return scratch.TryCoverDensely(graph.node_count()) ? run(scratch.dense) : run(scratch.sparse);
}

// The best of those that the filter admits, as BestNodes keeps them. A score is multiplied by the
// filter's boost and the match of the item's tags, and divided by the item's number of edges to the
// power `damping`. The Filter has Admits(id), Boost(id) and most_boost().
template <TimedGraph Graph, class Filter>
absl::StatusOr<std::vector<ScoredNode>> BestNextItems(const Graph& graph,
                                                      const NextItemQuery& query,
                                                      const NextItemScores& scores, size_t count,
                                                      double damping, const Filter& filter,
                                                      const Cancellation& cancellation) {
  constexpr size_t kScoresPerCheck = 512;  // A filter may be costly.
  BestNodes best(count);
  Damping damp(damping);
  const double tag_match = query.taste != nullptr ? query.weights.settings().tag_match : 0;
  const double most_match = tag_match > 0 ? 1 + tag_match * query.taste->best_match() : 1;
  const double most_boost = filter.most_boost();
  for (size_t i = 0; i < scores.nodes.size(); ++i) {
    if (i % kScoresPerCheck == 0) SG_RETURN_IF_ERROR(cancellation.Check());
    const NodeId id = scores.nodes[i];
    double score = scores.score(i);
    if (score * most_boost * most_match < best.cutoff() || score <= 0 || !filter.Admits(id))
      continue;
    score *= filter.Boost(id) * (damping > 0 ? damp(graph.edge_count(id)) : 1);
    if (most_match > 1 && score * most_match >= best.cutoff())
      score *= 1 + tag_match * query.taste->Match(id);
    best.Offer(id, score);
  }
  return best.Take();
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_RECOMMEND_NEXT_ITEMS_H_
