#include "server/engine/eligibility.h"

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

uint64_t Eligibility::count() const {
  if (only_) return only_->size();
  const GraphRecord& graph = snapshot_.record;
  const uint64_t offered = kind_ == 0
                               ? graph.nodes - graph.hidden
                               : graph.kinds[kind_ - 1].nodes - graph.kinds[kind_ - 1].hidden;
  return offered - excluded_.size();
}

}  // namespace snapgraph
