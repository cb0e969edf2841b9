#include "server/recommend/next_item_reasons.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "algorithms/recommend/next_items.h"
#include "server/recommend/popular.h"
#include "storage/rows/timeline_reader.h"

namespace snapgraph {
namespace {

// A walk's sink that keeps only the results' masses.
class ResultMasses {
 public:
  explicit ResultMasses(std::span<const ListedNode> results) : masses_(results.size()) {
    for (size_t i = 0; i < results.size(); ++i) places_[results[i].id] = i;
  }

  static absl::Status Reserve(size_t /*count*/) { return absl::OkStatus(); }

  template <class MassOf>
  void Add(const NodeId* nodes, size_t count, MassOf mass_of) {
    for (size_t i = 0; i < count; ++i) {
      if (const auto found = places_.find(nodes[i]); found != places_.end())
        masses_[found->second] += mass_of(i);
    }
  }

  Mass Take(size_t result) { return std::exchange(masses_[result], 0); }

 private:
  absl::flat_hash_map<NodeId, size_t> places_;
  std::vector<Mass> masses_;
};

// For each result, the `count` items that passed it most mass, with those masses.
absl::StatusOr<std::vector<std::vector<ScoredNode>>> WalkParts(QueryContext& context,
                                                               TimelineReader& reader,
                                                               std::span<const HistoryItem> history,
                                                               size_t count) {
  const std::vector<ListedNode>& results = context.answer.results;
  const auto hash_of = [&](NodeId id) -> uint64_t {
    return context.snapshot.nodes.info(id).key_hash;
  };
  NextItemWalk walk(reader, *context.plan.next_weights, context.plan.visitor_kind);
  ResultMasses masses(results);
  std::vector<std::vector<ScoredNode>> parts(results.size());
  for (const HistoryItem& source : history) {
    SG_RETURN_IF_ERROR(context.cancellation.Check());
    SG_ASSIGN_OR_RETURN(const uint64_t visits, walk.From(source, masses));
    context.answer.work += visits;
    for (size_t i = 0; i < results.size(); ++i) {
      if (const Mass mass = masses.Take(i); mass > 0)
        parts[i].push_back({source.item, static_cast<double>(mass)});
      if (parts[i].size() == 2 * count) KeepBestByHash(parts[i], count, hash_of);
    }
  }
  for (std::vector<ScoredNode>& own : parts) KeepBestByHash(own, count, hash_of);
  return parts;
}

// A tag's part is what the result got as one of its best sellers, and from the match.
class TagParts {
 public:
  TagParts(const RecommendPlan& plan, TagTaste& taste) : plan_(plan), taste_(taste) {}

  // `scale` turns a share of the history's mass into a part of the score.
  void Append(ListedNode& result, double scale) {
    const double match = taste_.Match(result.id);
    const double tag_match = plan_.settings.tag_match;
    const bool is_new = result.origin == ListedNode::Origin::kNew;
    taste_.ForEachShared(result.id, [&](size_t place, double part) {
      const TagTaste::Liked& liked = taste_.liked()[place];
      double score =
          result.score * (is_new ? part / match : tag_match * part / (1 + tag_match * match));
      if (!is_new && IsBestSeller(liked.tag.id, result.id))
        score += scale * plan_.settings.tag_sellers * BestSellerShare(liked);
      if (score > 0)
        result.reasons.push_back({{"", score, liked.source},
                                  plan_.tags->FieldOf(liked.tag.id),
                                  plan_.tags->tag(liked.tag.id).name});
    });
  }

 private:
  bool IsBestSeller(uint64_t tag, NodeId id) {
    const auto [entry, is_new] = best_sellers_.try_emplace(tag);
    if (is_new) plan_.tags->BestSellers(tag, entry->second);
    return std::ranges::find(entry->second, id) != entry->second.end();
  }

  const RecommendPlan& plan_;
  TagTaste& taste_;
  absl::flat_hash_map<uint64_t, std::vector<NodeId>> best_sellers_;
};

// Names the reasons' nodes, and keeps the largest.
absl::Status KeepLargestReasons(QueryContext& context, size_t count, std::vector<Reason>& reasons) {
  for (Reason& reason : reasons) {
    SG_ASSIGN_OR_RETURN(reason.key, context.reader.Key(reason.id));
  }
  std::ranges::sort(reasons, [](const Reason& a, const Reason& b) {
    return std::tie(b.score, a.key, a.field, a.tag) < std::tie(a.score, b.key, b.field, b.tag);
  });
  reasons.resize(std::min(reasons.size(), count));
  reasons.shrink_to_fit();
  for (const Reason& reason : reasons)
    SG_RETURN_IF_ERROR(
        context.answer.memory.GrowBy(sizeof(Reason) + reason.key.size() + reason.tag.size()));
  return context.cancellation.Check();
}

}  // namespace

absl::Status AddNextItemReasons(QueryContext& context, const Candidates& candidates,
                                size_t walked) {
  std::vector<ListedNode>& results = context.answer.results;
  const RecommendPlan& plan = context.plan;
  const auto count = static_cast<size_t>(context.options.reasons);
  if (candidates.history.empty()) return absl::OkStatus();
  SG_RETURN_IF_ERROR(
      context.memory.GrowBy(results.size() * (4 * count * sizeof(ScoredNode) + 128)));
  TimelineReader reader(context.snapshot);
  SG_ASSIGN_OR_RETURN(
      const auto parts,
      WalkParts(context, reader, std::span(candidates.history).first(walked), count));
  std::optional<TagParts> tag_parts;
  if (candidates.taste) tag_parts.emplace(plan, *candidates.taste);
  const std::shared_ptr<const Trend> trend = TrendOf(context.snapshot, plan.kinds);
  Damping damp(plan.settings.damping);
  for (size_t i = 0; i < results.size(); ++i) {
    ListedNode& result = results[i];
    if (result.origin == ListedNode::Origin::kPopular) continue;
    const double scale = RecentShare(reader, *trend, result.id) *
                         damp(reader.edge_count(result.id)) * candidates.eligible.Boost(result.id);
    for (const auto& [source, mass] : parts[i])
      result.reasons.push_back({{"", mass * (scale / kHistoryMass), source}});
    if (tag_parts) tag_parts->Append(result, scale);
    SG_RETURN_IF_ERROR(KeepLargestReasons(context, count, result.reasons));
  }
  return absl::OkStatus();
}

}  // namespace snapgraph
