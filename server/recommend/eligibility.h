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
#include "storage/rows/reader.h"

namespace snapgraph {

// Which nodes a recommendation may return. Hidden ones never.
class Eligibility {
 public:
  // `kind` is 0 for all nodes. It grows `memory` to what the excluded neighbours take. All four
  // references must outlive this.
  Eligibility(const Snapshot& snapshot, Reader& reader, KindId kind, MemoryReservation& memory,
              const Cancellation& cancellation)
      : snapshot_(snapshot),
        reader_(reader),
        kind_(kind),
        memory_(memory),
        cancellation_(cancellation) {}

  void Exclude(NodeId id);  // Also after Restrict().
  // The neighbours by a seen event. If `briefly`, the query is short enough to keep a long row
  // pinned and look nodes up in it, so that its length costs nothing.
  absl::Status ExcludeSeen(NodeId id, bool briefly);
  absl::Status ExcludeDismissed(NodeId id);

  // Admits only these from now on. Call it last.
  void Restrict(std::span<const std::optional<NodeId>> ids);

  bool Admits(NodeId id) const {
    return only_ ? only_->contains(id) : IsOffered(id) && !IsExcluded(id);
  }

  // How many nodes it admits that have an edge to reach them by, counting no further than `limit`.
  absl::StatusOr<size_t> CountReachable(size_t limit) const;

  // Those with the most incoming edges, best first. Ties are broken by key, or where over 1,000
  // nodes tie, by its hash.
  absl::StatusOr<std::vector<NamedNode>> MostPopular(size_t top, MemoryReservation& memory) const;

  // The hottest, and then the most popular of those without heat, whose scores are 0. Ties in heat
  // are broken by key hash.
  absl::StatusOr<std::vector<NamedNode>> Trending(size_t top, MemoryReservation& memory);

  // The nodes that it admits, after Restrict().
  const std::optional<absl::flat_hash_set<NodeId>>& only() const { return only_; }

 private:
  bool IsOffered(NodeId id) const {
    return (kind_ == 0 || snapshot_.nodes.kind(id) == kind_) && !snapshot_.nodes.hidden(id);
  }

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
  const KindId kind_;
  MemoryReservation& memory_;
  const Cancellation& cancellation_;
  absl::flat_hash_set<NodeId> excluded_;  // Of those offered.
  std::vector<PinnedRow> seen_rows_;
  std::optional<absl::flat_hash_set<NodeId>> only_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_ELIGIBILITY_H_
