#include "server/engine/eligibility.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace snapgraph {

void Eligibility::Exclude(NodeId id) {
  if (IsOffered(id)) excluded_.insert(id);
}

absl::Status Eligibility::ExcludeNeighbors(NodeId id, Reader& reader) {
  Row row;
  SG_RETURN_IF_ERROR(reader.ReadRows({&id, 1}, {&row, 1}));
  for (const NodeId neighbor : row.neighbors) Exclude(neighbor);
  return absl::OkStatus();
}

void Eligibility::Restrict(std::span<const std::optional<NodeId>> ids) {
  absl::flat_hash_set<NodeId> only;
  for (const std::optional<NodeId>& id : ids) {
    if (id && Admits(*id)) only.insert(*id);
  }
  only_ = std::move(only);
}

size_t Eligibility::CountReachable(size_t limit) const {
  const NodeTable& nodes = snapshot_.nodes;
  size_t count = 0;
  if (only_) {
    count = std::ranges::count_if(*only_,
                                  [&](NodeId id) { return nodes.degree(id, Direction::kIn) > 0; });
  } else {
    nodes.VisitPopular(kind_, [&](NodeId id) {
      count += Admits(id) ? 1 : 0;
      return count < limit ? 0 : std::numeric_limits<uint32_t>::max();
    });
  }
  return std::min(count, limit);
}

std::vector<ScoredNode> Eligibility::MostPopular(size_t top) const {
  const NodeTable& nodes = snapshot_.nodes;
  BestNodes best(top);
  const auto offer = [&](NodeId id) {
    if (Admits(id)) best.Offer(id, nodes.degree(id, Direction::kIn));
    return static_cast<uint32_t>(best.cutoff());
  };
  if (only_) {
    for (const NodeId id : *only_) offer(id);
  } else {
    nodes.VisitPopular(kind_, offer);
  }
  // Ties are broken by key, which takes a read. Of a great many, the hashes choose which to read.
  std::vector<ScoredNode> popular = best.Take();
  if (const size_t most = top + 1000; popular.size() > most) {
    std::ranges::nth_element(popular, popular.begin() + static_cast<std::ptrdiff_t>(most), {},
                             [&](const ScoredNode& entry) {
                               return std::pair(-entry.score,
                                                uint64_t{nodes.info(entry.node).key_hash});
                             });
    popular.resize(most);
  }
  return popular;
}

}  // namespace snapgraph
