#include "server/evaluate/rankers.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "algorithms/pagerank/forward_push.h"
#include "algorithms/recommend/next_items.h"
#include "algorithms/recommend/staged_ranking.h"
#include "graph/csr_graph.h"
#include "server/recommend/recommendation.h"
#include "server/runtime/query_memory.h"

namespace snapgraph {

// The items that a case's list may have; a StagedRanking's filter.
class Rankers::Unseen {
 public:
  Unseen(const Rankers& rankers, const Split::Case& asked) : rankers_(rankers) {
    const EventSet seen_events = rankers.graph_.seen_events();
    for (size_t i = asked.first_known; i < asked.end_known; ++i) {
      const Visit& visit = rankers.split_.known[i];
      if (visit.value.stamp.HasAnyOrNone(seen_events)) seen_.insert(visit.item);
    }
  }

  bool Admits(NodeId id) const { return rankers_.is_item_[id] && !seen_.contains(id); }
  bool IsOpen(NodeId id) const { return Admits(id); }
  static double Boost(NodeId /*id*/) { return 1; }
  static double most_boost() { return 1; }

  absl::StatusOr<size_t> CountOpen(size_t limit) const {
    return std::min(rankers_.items_ - seen_.size(), limit);
  }
  absl::StatusOr<size_t> CountAdmitted(size_t limit) const { return CountOpen(limit); }

 private:
  const Rankers& rankers_;
  absl::flat_hash_set<NodeId> seen_;
};

// The known visits as an undirected graph, for a StagedRanking.
class Rankers::WalkGraph : public CsrGraph {
 public:
  WalkGraph(std::span<const uint64_t> key_hashes, std::span<const Visit> visits) {
    std::vector<Edge> edges;
    edges.reserve(visits.size());
    for (const Visit& visit : visits)
      edges.push_back({visit.visitor, visit.item, visit.value.weight});
    const CsrGraph numbered = FromEdges(key_hashes.size(), edges);
    Reserve(key_hashes.size(), 2 * visits.size());
    for (NodeId id = 0; id < key_hashes.size(); ++id)
      AddNode(key_hashes[id], numbered.row(id).neighbors, numbered.row(id).weight_span());
  }

  DegreeRange arrival_range(NodeId id) const { return {node(id).degree, node(id).degree}; }
};

Rankers::Rankers(const GraphRecord& graph, const VisitLog& log, const Split& split, size_t top)
    : graph_(graph),
      key_hashes_(log.key_hashes),
      tags_(log.tags),
      split_(split),
      top_(top),
      is_item_(key_hashes_.size()) {
  for (const Visit& visit : split.known) is_item_[visit.item] = true;
  items_ = std::count(is_item_.begin(), is_item_.end(), true);
}

Rankers::~Rankers() = default;

std::vector<NodeId> Rankers::TopOf(std::vector<ScoredNode> scored) const {
  KeepBestByHash(scored, top_, [&](NodeId id) { return key_hashes_[id]; });
  std::vector<NodeId> list(scored.size());
  std::ranges::transform(scored, list.begin(), &ScoredNode::node);
  return list;
}

Ranker Rankers::Next(const RecommendSettings& settings, int64_t half_life) {
  if (!timelines_) {
    timelines_ = std::make_unique<TimelineGraph>(key_hashes_, split_.known, half_life);
    for (NodeId id = 0; id + 1 < tags_.starts.size(); ++id) {
      if (tags_.Of(id).empty()) continue;
      is_item_[id] = true;
      timelines_->AddItem(id);
    }
    if (!tags_.tags.empty())
      known_tags_ = std::make_unique<KnownTags>(tags_, *timelines_, key_hashes_);
  } else if (half_life != half_life_) {
    timelines_->SetHalfLife(half_life);
  }
  half_life_ = half_life;
  return
      [this, damping = settings.damping, weights = NextItemWeights(settings, graph_.event_types)](
          const Split::Case& asked,
          const Cancellation& cancellation) -> absl::StatusOr<std::vector<NodeId>> {
        const TimelineGraph& graph = *timelines_;
        std::vector<PastEvent> events;
        weights.AppendEvents(graph.timeline(asked.visitor), 1, [](NodeId) { return true; }, events);
        const std::vector<HistoryItem> history = weights.WeighHistory(events);
        std::optional<TagTaste> taste;
        if (known_tags_) taste.emplace(*known_tags_, history);
        const NextItemQuery query{history,
                                  weights,
                                  graph.trend(),
                                  KindSet(TimelineGraph::kItemKind),
                                  TimelineGraph::kVisitorKind,
                                  /*wants_repeats=*/false,
                                  kDefaultMaxWork,
                                  taste ? &*taste : nullptr};
        const ScratchLease scratch;
        SG_ASSIGN_OR_RETURN(const NextItemScores scores,
                            ScoreNextItems(graph, query, cancellation, *scratch));
        SG_ASSIGN_OR_RETURN(
            std::vector<ScoredNode> best,
            BestNextItems(graph, query, scores, top_, damping, Unseen(*this, asked), cancellation));
        return TopOf(std::move(best));
      };
}

Ranker Rankers::PageRank(const RecommendSettings& settings) {
  if (!walk_graph_) walk_graph_ = std::make_unique<WalkGraph>(key_hashes_, split_.known);
  return [this, settings](const Split::Case& asked,
                          const Cancellation& cancellation) -> absl::StatusOr<std::vector<NodeId>> {
    if (asked.first_known == asked.end_known) return std::vector<NodeId>();
    const Unseen unseen(*this, asked);
    const PushSchedule no_schedule;
    StagedRanking ranking({top_, settings.alpha, settings.damping}, unseen, *walk_graph_,
                          no_schedule, cancellation);
    const PushControl control{kDefaultMaxWork,
                              [&](const PushResult& push) { return ranking.IsEnough(push); }};
    const ScratchLease scratch;
    SG_ASSIGN_OR_RETURN(const PushResult push,
                        ForwardPush(*walk_graph_, std::array{Seed{asked.visitor}},
                                    {.alpha = settings.alpha}, cancellation, *scratch, control));
    SG_ASSIGN_OR_RETURN(std::vector<ScoredNode> best, ranking.Finish(push));
    return TopOf(std::move(best));
  };
}

Ranker Rankers::BestSellers() {
  std::vector<ScoredNode> sales(key_hashes_.size());
  for (const Visit& visit : split_.known) {
    if (split_.recent_from && visit.value.stamp.time() <= *split_.recent_from) continue;
    sales[visit.item] = {visit.item, sales[visit.item].score + 1};
  }
  std::erase_if(sales, [](const ScoredNode& item) { return item.score == 0; });
  KeepBestByHash(sales, sales.size(), [&](NodeId id) { return key_hashes_[id]; });
  return [this, best = std::move(sales)](const Split::Case& asked, const Cancellation&) {
    const Unseen unseen(*this, asked);
    std::vector<NodeId> list;
    for (size_t i = 0; i < best.size() && list.size() < top_; ++i) {
      if (unseen.Admits(best[i].node)) list.push_back(best[i].node);
    }
    return list;
  };
}

}  // namespace snapgraph
