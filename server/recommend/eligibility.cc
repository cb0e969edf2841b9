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

}  // namespace

void Eligibility::Exclude(NodeId id) {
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

absl::Status Eligibility::Restrict(std::span<const std::optional<NodeId>> candidates) {
  std::vector<NodeId> admitted;
  for (size_t tested = 0; const std::optional<NodeId>& id : candidates) {
    if (++tested % kTestsPerCheck == 0) SG_RETURN_IF_ERROR(cancellation_.Check());
    if (id && Admits(*id)) admitted.push_back(*id);
  }
  shortlist_ = std::make_unique<const NodeSet>(std::move(admitted));
  has_candidates_ = true;
  return absl::OkStatus();
}

std::vector<NodeId> Eligibility::UnscoredCandidates(std::span<const ScoredNode> scored) const {
  absl::flat_hash_set<NodeId> reached;
  for (const ScoredNode& entry : scored) reached.insert(entry.node);
  std::vector<NodeId> unscored;
  std::ranges::copy_if(shortlist_->ids(), std::back_inserter(unscored),
                       [&](NodeId id) { return !reached.contains(id); });
  return unscored;
}

absl::Status Eligibility::Narrow() {
  SG_ASSIGN_OR_RETURN(shortlist_, plan_.filter.Shortlist(cancellation_));
  return memory_.GrowBy(shortlist_ ? 3 * shortlist_->ids().size_bytes() : 0);
}

absl::StatusOr<size_t> Eligibility::CountOpen(size_t limit) const {
  return CountReachable(limit, [this](NodeId id) { return IsOpen(id); });
}

absl::StatusOr<size_t> Eligibility::CountAdmitted(size_t limit) const {
  if (!shortlist_) return CountReachable(limit, [this](NodeId id) { return Admits(id); });
  const auto counts = [this](NodeId id) {
    return IsOpen(id) && reader_.arrival_range(id).most > 0;
  };
  return std::min<size_t>(std::ranges::count_if(shortlist_->ids(), counts), limit);
}

absl::StatusOr<size_t> Eligibility::CountReachable(size_t limit,
                                                   absl::FunctionRef<bool(NodeId)> counts) const {
  const NodeTable& nodes = snapshot_.nodes;
  size_t count = 0;
  size_t visited = 0;
  absl::Status status;
  const auto goes_on = [&](NodeId id) {
    if (++visited % kTestsPerCheck == 0) status.Update(cancellation_.Check());
    count += reader_.arrival_range(id).most > 0 && counts(id) ? 1 : 0;
    return count < limit && status.ok();
  };
  if (reader_.direction() == WalkDirection::kOut) {
    nodes.VisitPopular(kinds_.only(), [&](NodeId id) { return goes_on(id) ? 0 : kStopVisiting; });
  } else {  // Nodes are indexed by their incoming edges only.
    for (NodeId id = 0; id < nodes.size() && goes_on(id);) ++id;
  }
  SG_RETURN_IF_ERROR(status);
  return std::min(count, limit);
}

}  // namespace snapgraph
