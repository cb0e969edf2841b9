#ifndef SNAPGRAPH_STORAGE_COMMIT_TRANSACTION_H_
#define SNAPGRAPH_STORAGE_COMMIT_TRANSACTION_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/container/flat_hash_map.h"
#include "base/status.h"
#include "storage/commit/batch.h"
#include "storage/rows/row_editor.h"
#include "storage/snapshot.h"

namespace snapgraph {

// The revision after a snapshot, as it is being made. Apply() defines what every mutation means.
// It is deterministic, and how batches are grouped into drafts changes nothing, not even an id.
//
// One thread at a time. After a failure the transaction is of no use. The snapshot and the
// mutations' text must outlive it.
class Transaction {
 public:
  // Its memory counts against `memory`, unless that is null.
  explicit Transaction(const Snapshot& base, MemoryBudget* memory = nullptr);

  // Applies one batch, as one revision. Requires valid keys and weights.
  absl::StatusOr<Receipt> Apply(const Batch& batch);

  // Appends what stores the batches, all but the record. Call it once.
  absl::StatusOr<std::shared_ptr<const Revision>> Finish(std::vector<Database::Change>& changes);

  // The keys that were to be removed, even if they were not there or came back.
  std::span<const std::string_view> removed() const { return removed_; }

 private:
  struct Binding {
    std::optional<NodeId> stored;
    std::optional<NodeId> id;
  };

  absl::Status CheckKinds(std::span<const Mutation> mutations) const;
  absl::Status Prefetch(std::span<const Mutation> mutations);
  absl::Status Apply(const Mutation& mutation);
  absl::StatusOr<std::optional<NodeId>> Resolve(std::string_view key, bool add);
  absl::Status ChangeEdge(NodeId source, NodeId target, const Mutation& mutation);
  absl::Status RemoveEdges(RowId row);
  absl::Status RemoveNode(std::string_view key, NodeId id);
  bool SetHidden(NodeId id, bool hidden);
  void CountEdge(float before, float after);
  RowId Mirror(Direction direction, NodeId neighbor) const;
  absl::Status FinishKeys(std::vector<Database::Change>& changes);

  const Snapshot& base_;
  MemoryBudget* const budget_;
  MemoryReservation memory_;
  GraphRecord record_;
  NodeTable nodes_;
  RowEditor rows_;
  Receipt receipt_;
  absl::flat_hash_map<std::string_view, Binding> bindings_;  // Of every key that was named.
  absl::btree_map<NodeId, std::string_view> new_keys_;       // Empty for an id now vacant.
  std::vector<NodeId> new_degrees_;                          // Or flags. With repeats.
  std::vector<std::string_view> removed_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_TRANSACTION_H_
