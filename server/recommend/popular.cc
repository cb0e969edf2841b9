#include "server/recommend/popular.h"

#include <algorithm>
#include <limits>

#include "storage/attributes/columns.h"

namespace snapgraph {
namespace {

// Keeps the `count` best of the nodes that it is offered, and that the list may still take.
class BestAdmitted {
 public:
  BestAdmitted(const PopularContext& context, size_t count)
      : context_(context), count_(count), best_(count) {}

  // Returns the least score, before boosts, that is still of interest.
  double Offer(NodeId id, double score) {
    constexpr double kAboveAllScores = 0x1p100;
    if (++offered_ % kTestsPerCheck == 0) status_.Update(context_.cancellation.Check());
    if (!status_.ok()) return kAboveAllScores;
    const Eligibility& eligible = context_.eligible;
    if (score * eligible.most_boost() >= best_.cutoff() && eligible.Admits(id) &&
        context_.list.HasRoomFor(id))
      best_.Offer(id, score * eligible.Boost(id));
    return best_.cutoff() / eligible.most_boost() * (1 - 0x1p-40);  // With room for rounding.
  }

  // Best first, with up to `spare` more that tie with the last.
  absl::StatusOr<std::vector<ScoredNode>> Take(size_t spare = 0, uint64_t salt = 0) {
    SG_RETURN_IF_ERROR(status_);
    std::vector<ScoredNode> nodes = best_.Take();
    KeepBestByHash(nodes, count_ + spare, [&](NodeId id) {
      const uint64_t hash = context_.snapshot.nodes.info(id).key_hash;
      return salt == 0 ? hash : SplitMix64(hash ^ salt);
    });
    return nodes;
  }

 private:
  const PopularContext& context_;
  const size_t count_;
  BestNodes best_;
  size_t offered_ = 0;
  absl::Status status_;
};

// Appends the nodes until there are `count`, with their scores times `scale`.
absl::Status AppendNamed(const PopularContext& context, std::span<const ScoredNode> nodes,
                         double scale, size_t count, std::vector<NamedNode>& named) {
  for (const auto& [id, score] : nodes.first(std::min(nodes.size(), count - named.size()))) {
    SG_RETURN_IF_ERROR(context.cancellation.Check());
    SG_ASSIGN_OR_RETURN(std::string key, context.reader.Key(id));
    SG_RETURN_IF_ERROR(context.memory.GrowBy(NamedNode::BytesFor(key)));
    named.push_back({std::move(key), score * scale, id});
  }
  return absl::OkStatus();
}

bool IsHot(const Snapshot& snapshot, NodeId id) {
  return snapshot.record.timed && snapshot.nodes.heat(id).units() >= 1;
}

absl::Status AppendHottest(const PopularContext& context, size_t count,
                           std::vector<NamedNode>& named) {
  const NodeTable& nodes = context.snapshot.nodes;
  BestAdmitted best(context, count);
  const auto offer = [&](NodeId id) { return best.Offer(id, nodes.heat(id).units()); };
  if (const NodeSet* const shortlist = context.eligible.shortlist()) {
    for (const NodeId id : shortlist->ids()) {
      if (IsHot(context.snapshot, id)) offer(id);
    }
  } else {
    nodes.VisitHot(context.eligible.kinds().only(), offer);
  }
  SG_ASSIGN_OR_RETURN(const std::vector<ScoredNode> hottest, best.Take());
  return AppendNamed(context, hottest, context.snapshot.record.heat_per_unit(), count, named);
}

absl::Status AppendMostVisited(const PopularContext& context, size_t count,
                               std::vector<NamedNode>& named) {
  // Breaking a tie by key reads all its keys, so a larger one is broken by their hashes.
  const size_t largest_tie_by_key = context.list.has_caps() ? 0 : 1000;
  const NodeTable& nodes = context.snapshot.nodes;
  BestAdmitted best(context, count - named.size());
  const auto offer = [&](NodeId id) {
    const double least =
        IsHot(context.snapshot, id) ? 0 : best.Offer(id, nodes.degree(id, Direction::kIn));
    return static_cast<uint32_t>(std::min<double>(least, std::numeric_limits<uint32_t>::max()));
  };
  if (const NodeSet* const shortlist = context.eligible.shortlist()) {
    for (const NodeId id : shortlist->ids()) {
      if (context.eligible.has_candidates() || nodes.degree(id, Direction::kIn) > 0) offer(id);
    }
  } else {
    nodes.VisitPopular(context.eligible.kinds().only(), offer);
  }
  SG_ASSIGN_OR_RETURN(const std::vector<ScoredNode> popular, best.Take(largest_tie_by_key));
  const size_t first = named.size();
  for (auto tie = popular.begin(); tie != popular.end() && named.size() < count;) {
    const auto end = std::find_if(
        tie, popular.end(), [&](const ScoredNode& entry) { return entry.score != tie->score; });
    if (static_cast<size_t>(end - tie) <= largest_tie_by_key) {
      SG_ASSIGN_OR_RETURN(std::vector<NamedNode> sorted,
                          NameBest({tie, end}, count - named.size(), context.reader, context.memory,
                                   context.cancellation));
      std::ranges::move(sorted, std::back_inserter(named));
    } else {
      SG_RETURN_IF_ERROR(AppendNamed(context, {tie, end}, 1, count, named));
    }
    tie = end;
  }
  for (size_t i = first; i < named.size() && context.snapshot.record.timed; ++i) named[i].score = 0;
  return absl::OkStatus();
}

// The nodes with attributes and no edge, or some of them that include all that are admitted.
Roaring NewNodes(const PopularContext& context) {
  const Roaring* const all = context.snapshot.revision->attributes.new_nodes();
  const NodeSet* const shortlist = context.eligible.shortlist();
  if (all == nullptr) return {};
  return shortlist != nullptr ? *all & Roaring(shortlist->ids().size(), shortlist->ids().data())
                              : *all;
}

// In an order that is random, but follows from the keys, the salt and the boosts.
absl::Status AppendShuffled(const PopularContext& context, const Roaring& ids, uint64_t salt,
                            size_t count, std::vector<NamedNode>& named) {
  BestAdmitted best(context, count - named.size());
  for (const NodeId id : ids) {
    const uint64_t draw = SplitMix64(context.snapshot.nodes.info(id).key_hash ^ salt);
    best.Offer(id, static_cast<double>(draw >> 11) + 1);
  }
  SG_ASSIGN_OR_RETURN(const std::vector<ScoredNode> drawn, best.Take());
  return AppendNamed(context, drawn, 0, count, named);
}

Trend FindTrend(const Snapshot& snapshot, const KindSet& kinds) {
  Trend trend;
  const NodeTable& nodes = snapshot.nodes;
  const double per_unit = snapshot.record.heat_per_unit();
  double heat = 0;
  uint64_t edges = 0;
  for (size_t i = 0; i <= snapshot.record.kinds.size(); ++i) {
    const auto kind = static_cast<KindId>(i);
    if (!kinds.Has(kind)) continue;
    heat += nodes.totals(kind).heat.units() * per_unit;
    edges += nodes.totals(kind).edge_count;
  }
  trend.SetTotals(heat, static_cast<double>(edges));
  BestNodes best(Trend::kHottest);
  nodes.VisitHot(kinds.only(), [&](NodeId id) {
    if (kinds.Has(nodes.kind(id))) best.Offer(id, nodes.heat(id).units());
    return best.cutoff();
  });
  std::vector<ScoredNode> hottest = best.Take();
  KeepBestByHash(hottest, Trend::kHottest,
                 [&](NodeId id) -> uint64_t { return nodes.info(id).key_hash; });
  for (const auto& [node, units] : hottest) trend.hottest.push_back({node, units * per_unit});
  return trend;
}

}  // namespace

std::shared_ptr<const Trend> TrendOf(const Snapshot& snapshot, const KindSet& kinds) {
  constexpr size_t kMostKept = 16;
  TrendMemo& memo = *snapshot.revision->trends;
  const std::lock_guard lock(memo.mutex);
  for (const auto& [known, trend] : memo.by_kinds) {
    if (known == kinds) return trend;
  }
  if (memo.by_kinds.size() == kMostKept) memo.by_kinds.pop_back();
  return memo.by_kinds
      .emplace_back(kinds, std::make_shared<const Trend>(FindTrend(snapshot, kinds)))
      .second;
}

ListSource PopularSource(const PopularContext& context) {
  return {ListedNode::Origin::kPopular,
          [context](size_t count) -> absl::StatusOr<std::vector<NamedNode>> {
            std::vector<NamedNode> named;
            if (context.snapshot.record.timed)
              SG_RETURN_IF_ERROR(AppendHottest(context, count, named));
            if (named.size() < count) SG_RETURN_IF_ERROR(AppendMostVisited(context, count, named));
            if (named.size() < count && !context.eligible.has_candidates())
              SG_RETURN_IF_ERROR(AppendShuffled(context, NewNodes(context), 0, count, named));
            return named;
          }};
}

ListSource NewSource(const PopularContext& context, const StoredTags* tags, TagTaste* taste,
                     uint64_t salt) {
  return {ListedNode::Origin::kNew, [=](size_t count) -> absl::StatusOr<std::vector<NamedNode>> {
            constexpr uint64_t kEnoughMatched = 2000;
            const Roaring all = NewNodes(context);
            Roaring matched;
            for (size_t i = 0; taste != nullptr && i < taste->liked().size(); ++i) {
              const Roaring more = all & *tags->tag(taste->liked()[i].tag.id).postings.nodes();
              if (!matched.isEmpty() && matched.or_cardinality(more) > kEnoughMatched) continue;
              matched |= more;
            }
            BestAdmitted best(context, count);
            for (const NodeId id : matched) best.Offer(id, taste->Match(id));
            SG_ASSIGN_OR_RETURN(const std::vector<ScoredNode> nearest, best.Take(0, salt));
            std::vector<NamedNode> named;
            SG_RETURN_IF_ERROR(AppendNamed(context, nearest, 1, count, named));
            if (named.size() < count)
              SG_RETURN_IF_ERROR(AppendShuffled(context, all - matched, salt, count, named));
            return named;
          }};
}

}  // namespace snapgraph
