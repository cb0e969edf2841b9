#ifndef SNAPGRAPH_SERVER_ENGINE_ELIGIBILITY_H_
#define SNAPGRAPH_SERVER_ENGINE_ELIGIBILITY_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "algorithms/pagerank/ranking.h"
#include "storage/reader.h"

namespace snapgraph {

// Which nodes a recommendation may return. Hidden ones never.
class Eligibility {
 public:
  // `kind` is 0 for all nodes. The snapshot must outlive this.
  Eligibility(const Snapshot& snapshot, KindId kind) : snapshot_(snapshot), kind_(kind) {}

  void Exclude(NodeId id);
  absl::Status ExcludeNeighbors(NodeId id, Reader& reader);

  // Admits only these from now on. Call it last.
  void Restrict(std::span<const std::optional<NodeId>> ids);

  bool Admits(NodeId id) const {
    return only_ ? only_->contains(id) : IsOffered(id) && !excluded_.contains(id);
  }

  // How many nodes it admits that have an edge to reach them by, counting no further than `limit`.
  size_t CountReachable(size_t limit) const;

  // Those with the most incoming edges, as BestNodes keeps them.
  std::vector<ScoredNode> MostPopular(size_t top) const;

  // The nodes that it admits, after Restrict().
  const std::optional<absl::flat_hash_set<NodeId>>& only() const { return only_; }

 private:
  bool IsOffered(NodeId id) const {
    return (kind_ == 0 || snapshot_.nodes.kind(id) == kind_) && !snapshot_.nodes.hidden(id);
  }

  const Snapshot& snapshot_;
  const KindId kind_;
  absl::flat_hash_set<NodeId> excluded_;  // Of those offered.
  std::optional<absl::flat_hash_set<NodeId>> only_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_ENGINE_ELIGIBILITY_H_
