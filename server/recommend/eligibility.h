#ifndef SNAPGRAPH_SERVER_RECOMMEND_ELIGIBILITY_H_
#define SNAPGRAPH_SERVER_RECOMMEND_ELIGIBILITY_H_

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "algorithms/pagerank/ranking.h"
#include "server/graphs/named_nodes.h"
#include "server/recommend/list_plan.h"
#include "storage/rows/reader.h"

namespace snapgraph {

// Which nodes a list may have, and their boosts. Hidden ones never. A node is open if it is of the
// right kind and not excluded, and admitted if it also passes the filter and is among any
// candidates.
class Eligibility {
 public:
  // It grows `memory` to what the excluded neighbours take. All references must outlive this.
  Eligibility(const Snapshot& snapshot, Reader& reader, const KindSet& kinds, const ListPlan& plan,
              MemoryReservation& memory, const Cancellation& cancellation)
      : snapshot_(snapshot),
        reader_(reader),
        kinds_(kinds),
        plan_(plan),
        memory_(memory),
        cancellation_(cancellation) {}

  void Exclude(NodeId id);
  // The neighbours by a seen event. If `briefly`, the query is short enough to keep a long row
  // pinned and look nodes up in it, so that its length costs nothing.
  absl::Status ExcludeSeen(NodeId id, bool briefly);
  absl::Status ExcludeDismissed(NodeId id);

  // Call one of these last. The first admits only the candidates, and the second makes a filter
  // that passes few nodes quick to apply.
  absl::Status Restrict(std::span<const std::optional<NodeId>> candidates);
  absl::Status Narrow();

  bool IsOpen(NodeId id) const { return IsOffered(id) && !IsExcluded(id); }

  bool Admits(NodeId id) const {
    if (shortlist_) return shortlist_->contains(id) && IsOpen(id);
    return IsOffered(id) && Passes(id) && !IsExcluded(id);
  }

  double Boost(NodeId id) const { return plan_.BoostOf(id); }
  double most_boost() const { return plan_.most_boost; }

  // How many such nodes have an edge to reach them by, counting no further than `limit`.
  absl::StatusOr<size_t> CountOpen(size_t limit) const;
  absl::StatusOr<size_t> CountAdmitted(size_t limit) const;

  const KindSet& kinds() const { return kinds_; }

  // Unless it is null, it has all that are admitted. Of candidates, it has no others.
  const NodeSet* shortlist() const { return shortlist_.get(); }
  bool has_candidates() const { return has_candidates_; }

  // The admitted candidates that are not among `scored`. Requires candidates.
  std::vector<NodeId> UnscoredCandidates(std::span<const ScoredNode> scored) const;

 private:
  bool IsOffered(NodeId id) const {
    const NodeTable& nodes = snapshot_.nodes;
    return kinds_.Has(nodes.kind(id)) && !nodes.hidden(id) && !nodes.vacant(id);
  }

  bool Passes(NodeId id) const {
    return plan_.filter.condition() == nullptr || plan_.filter.condition()->Matches(id);
  }

  absl::StatusOr<size_t> CountReachable(size_t limit, absl::FunctionRef<bool(NodeId)> counts) const;

  bool IsSeen(EdgeValue edge) const {
    return edge.exists() && edge.stamp.HasAnyOrNone(seen_events_);
  }
  bool IsExcluded(NodeId id) const {
    return excluded_.contains(id) || std::ranges::any_of(seen_rows_, [&](const PinnedRow& seen) {
             return IsSeen(seen.row.Find(id));
           });
  }

  struct PinnedRow {
    std::unique_ptr<Reader> reader;
    Row row;
  };

  const Snapshot& snapshot_;
  const EventSet seen_events_ = snapshot_.record.seen_events();
  Reader& reader_;
  const KindSet kinds_;
  const ListPlan& plan_;
  MemoryReservation& memory_;
  const Cancellation& cancellation_;
  absl::flat_hash_set<NodeId> excluded_;  // Of those offered.
  std::vector<PinnedRow> seen_rows_;
  std::unique_ptr<const NodeSet> shortlist_;
  bool has_candidates_ = false;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_ELIGIBILITY_H_
