#include "server/recommend/eligibility.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

#include "server/recommend/trending.h"

namespace snapgraph {
namespace {

constexpr size_t kNodesPerCheck = 1 << 14;
constexpr uint64_t kNeighborBytes = 32;  // In a row, and in a set that may double.
constexpr uint32_t kStopVisiting = std::numeric_limits<uint32_t>::max();

// Breaking a tie by key reads all its keys, so a larger one is broken by their hashes.
constexpr size_t kLargestTieByKey = 1000;

}  // namespace

void Eligibility::Exclude(NodeId id) {
  if (only_) only_->erase(id);
  if (IsOffered(id)) excluded_.insert(id);
}

absl::Status Eligibility::ExcludeDismissed(NodeId id) {
  const RowId row{Direction::kDismissed, id};
  const uint32_t count = snapshot_.nodes.degree(id, row.direction);
  if (count == 0) return absl::OkStatus();
  SG_RETURN_IF_ERROR(cancellation_.Check());
  SG_RETURN_IF_ERROR(memory_.GrowTo(kNeighborBytes * (excluded_.size() + count)));
  return RowFetcher(snapshot_).Fetch({&row, 1}, [&](size_t, const DecodedRow& dismissed) {
    for (const NodeId other : dismissed.neighbors) Exclude(other);
  });
}

absl::Status Eligibility::ExcludeSeen(NodeId id, bool briefly) {
  constexpr size_t kMostPinned = 4;
  if (briefly && seen_rows_.size() < kMostPinned) {
    PinnedRow& pinned = seen_rows_.emplace_back(PinnedRow{std::make_unique<Reader>(snapshot_)});
    return pinned.reader->ReadRows({&id, 1}, {&pinned.row, 1});
  }
  const size_t most = excluded_.size() + reader_.degree_range(id).most;
  SG_RETURN_IF_ERROR(memory_.GrowTo(kNeighborBytes * most));
  Row row;
  SG_RETURN_IF_ERROR(reader_.ReadRows({&id, 1}, {&row, 1}));
  for (size_t i = 0; i < row.neighbors.size(); ++i) {
    if (i % kNodesPerCheck == 0) SG_RETURN_IF_ERROR(cancellation_.Check());
    if (IsSeen(row.value(i))) Exclude(row.neighbors[i]);
  }
  return absl::OkStatus();
}

void Eligibility::Restrict(std::span<const std::optional<NodeId>> ids) {
  absl::flat_hash_set<NodeId> only;
  for (const std::optional<NodeId>& id : ids) {
    if (id && Admits(*id)) only.insert(*id);
  }
  only_ = std::move(only);
}

absl::StatusOr<size_t> Eligibility::CountReachable(size_t limit) const {
  const NodeTable& nodes = snapshot_.nodes;
  const auto has_edge = [&](NodeId id) { return reader_.arrival_range(id).most > 0; };
  size_t count = 0;
  if (only_) {
    count = std::ranges::count_if(*only_, has_edge);
  } else if (reader_.direction() == WalkDirection::kOut) {
    nodes.VisitPopular(kind_, [&](NodeId id) {
      count += Admits(id) ? 1 : 0;
      return count < limit ? 0 : kStopVisiting;
    });
  } else {  // Nodes are indexed by their incoming edges only.
    for (NodeId id = 0; id < nodes.size() && count < limit; ++id) {
      if (id % kNodesPerCheck == 0) SG_RETURN_IF_ERROR(cancellation_.Check());
      count += Admits(id) && has_edge(id) ? 1 : 0;
    }
  }
  return std::min(count, limit);
}

absl::StatusOr<std::vector<NamedNode>> Eligibility::MostPopular(size_t top,
                                                                MemoryReservation& memory) const {
  const NodeTable& nodes = snapshot_.nodes;
  BestNodes best(top);
  absl::Status status;
  size_t offered = 0;
  const auto offer = [&](NodeId id) {
    if (++offered % kNodesPerCheck == 0) status.Update(cancellation_.Check());
    if (Admits(id)) best.Offer(id, nodes.degree(id, Direction::kIn));
    return status.ok() ? static_cast<uint32_t>(best.cutoff()) : kStopVisiting;
  };
  if (only_) {
    for (const NodeId id : *only_) offer(id);
  } else {
    nodes.VisitPopular(kind_, offer);
  }
  SG_RETURN_IF_ERROR(status);

  // Enough are kept to tell whether the last tie is a large one.
  std::vector<ScoredNode> popular = best.Take();
  KeepBestByHash(popular, top + kLargestTieByKey,
                 [&](NodeId id) -> uint64_t { return nodes.info(id).key_hash; });
  const auto end = popular.end();
  std::vector<NamedNode> named;
  for (auto tie = popular.begin(); tie != end && named.size() < top;) {
    const auto tie_end =
        std::find_if(tie, end, [&](const ScoredNode& entry) { return entry.score != tie->score; });
    const bool by_key = static_cast<size_t>(tie_end - tie) <= kLargestTieByKey;
    if (by_key) {
      SG_ASSIGN_OR_RETURN(
          std::vector<NamedNode> sorted,
          NameBest({tie, tie_end}, top - named.size(), reader_, memory, cancellation_));
      std::ranges::move(sorted, std::back_inserter(named));
    }
    for (; !by_key && tie != tie_end && named.size() < top; ++tie) {
      SG_RETURN_IF_ERROR(cancellation_.Check());
      SG_ASSIGN_OR_RETURN(std::string key, reader_.Key(tie->node));
      SG_RETURN_IF_ERROR(memory.GrowBy(NamedNode::BytesFor(key)));
      named.push_back({std::move(key), tie->score, tie->node});
    }
    tie = tie_end;
  }
  return named;
}

absl::StatusOr<std::vector<NamedNode>> Eligibility::Trending(size_t top,
                                                             MemoryReservation& memory) {
  std::vector<NamedNode> named;
  for (const auto& [node, heat] :
       FindHottest(snapshot_, kind_, top, [&](NodeId id) { return Admits(id); })) {
    SG_RETURN_IF_ERROR(cancellation_.Check());
    SG_ASSIGN_OR_RETURN(std::string key, reader_.Key(node));
    SG_RETURN_IF_ERROR(memory.GrowBy(NamedNode::BytesFor(key)));
    named.push_back({std::move(key), heat, node});
  }
  if (named.size() == top) return named;
  for (const NamedNode& hot : named) Exclude(hot.id);
  SG_ASSIGN_OR_RETURN(std::vector<NamedNode> cold, MostPopular(top - named.size(), memory));
  for (NamedNode& node : cold) named.emplace_back(std::move(node)).score = 0;
  return named;
}

}  // namespace snapgraph
