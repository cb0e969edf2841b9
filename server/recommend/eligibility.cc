#include "server/recommend/eligibility.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

namespace snapgraph {
namespace {

constexpr size_t kNodesPerCheck = 1 << 14;
constexpr uint32_t kStopVisiting = std::numeric_limits<uint32_t>::max();

// Breaking a tie by key reads all its keys, so a larger one is broken by their hashes.
constexpr size_t kLargestTieByKey = 1000;

}  // namespace

void Eligibility::Exclude(NodeId id) {
  if (IsOffered(id)) excluded_.insert(id);
}

absl::Status Eligibility::ExcludeNeighbors(NodeId id) {
  constexpr uint64_t kNeighborBytes = 32;  // In the row, and in a set that may double.
  const size_t most = excluded_.size() + reader_.degree_range(id).most;
  SG_RETURN_IF_ERROR(memory_.GrowTo(kNeighborBytes * most));
  Row row;
  SG_RETURN_IF_ERROR(reader_.ReadRows({&id, 1}, {&row, 1}));
  for (size_t i = 0; i < row.neighbors.size(); ++i) {
    if (i % kNodesPerCheck == 0) SG_RETURN_IF_ERROR(cancellation_.Check());
    Exclude(row.neighbors[i]);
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
  const auto end = popular.begin() +
                   static_cast<std::ptrdiff_t>(std::min(popular.size(), top + kLargestTieByKey));
  std::ranges::partial_sort(popular, end, {}, [&](const ScoredNode& entry) {
    return std::pair(-entry.score, uint64_t{nodes.info(entry.node).key_hash});
  });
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

}  // namespace snapgraph
