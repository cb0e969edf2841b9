#ifndef SNAPGRAPH_STORAGE_ROWS_STORED_ROWS_H_
#define SNAPGRAPH_STORAGE_ROWS_STORED_ROWS_H_

#include <optional>
#include <vector>

#include "graph/row_source.h"
#include "storage/snapshot.h"

namespace snapgraph {

// A snapshot as an undirected graph, read by scans that leave the cache to the node queries. In a
// directed graph, a pair of nodes gets the larger weight of its two directions. Ids are closed up
// over vacant ones. The snapshot must outlive it.
class StoredRows final : public RowSource {
 public:
  // With a direction, the rows are only those edges, and the graph may not be undirected.
  explicit StoredRows(const Snapshot& snapshot, std::optional<Direction> only = std::nullopt);

  size_t node_count() const override { return snapshot_.record.nodes; }
  size_t DegreeBound(NodeId id) const override;
  absl::StatusOr<CsrGraph> Read(NodeId first, NodeId end) const override;

 private:
  NodeId StoredId(NodeId id) const { return stored_ids_.empty() ? id : stored_ids_[id]; }
  absl::StatusOr<CsrGraph> Scan(Direction direction, NodeId first, NodeId end) const;

  const Snapshot& snapshot_;
  const std::optional<Direction> only_;
  // Each other's inverses, and empty if no id is vacant. They keep the order, so rows still ascend.
  std::vector<NodeId> stored_ids_;
  std::vector<NodeId> closed_up_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_STORED_ROWS_H_
