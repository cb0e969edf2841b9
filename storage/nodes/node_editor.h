#ifndef SNAPGRAPH_STORAGE_NODES_NODE_EDITOR_H_
#define SNAPGRAPH_STORAGE_NODES_NODE_EDITOR_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/container/flat_hash_map.h"
#include "base/memory_budget.h"
#include "base/status.h"
#include "storage/snapshot.h"

namespace snapgraph {

// Adds, hides and removes the nodes of a revision that is being made, and keeps their counts in its
// record. One thread at a time. The keys' text must outlive it.
class NodeEditor {
 public:
  // `next` is a fork of `base`'s revision.
  NodeEditor(const Snapshot& base, Revision& next) : base_(base), next_(next) {}

  // The ids that the keys had in the base.
  absl::StatusOr<std::vector<std::optional<NodeId>>> FindInBase(
      std::span<const std::string_view> keys) const;

  // The id that a key has now.
  std::optional<NodeId> Find(std::string_view key, std::optional<NodeId> in_base) const {
    if (rebound_.empty()) return in_base;
    const auto found = rebound_.find(key);
    return found == rebound_.end() ? in_base : found->second;
  }

  // Gives a new key the lowest free id.
  absl::StatusOr<NodeId> Add(std::string_view key);

  // The node must have no edges.
  void Remove(std::string_view key, NodeId id);

  // Returns whether the flag changed.
  bool SetHidden(NodeId id, bool hidden);

  // Has the node's degree, flags and heat stored anew.
  void NoteChanged(NodeId id);

  // Appends what stores the changes, and adds their size to `memory`. Call it once.
  absl::Status Finish(ValueChanges& changes, MemoryReservation& memory);

 private:
  const Snapshot& base_;
  Revision& next_;
  absl::flat_hash_map<std::string_view, std::optional<NodeId>> rebound_;  // Added or removed keys.
  absl::btree_map<NodeId, std::string_view> new_keys_;  // Empty for an id that is now vacant.
  std::vector<uint32_t> changed_blocks_;                // May hold duplicates.
  std::vector<std::pair<NodeId, uint64_t>> removed_hashes_;
  std::vector<std::pair<KeyDigest, NodeId>> removed_digests_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_NODES_NODE_EDITOR_H_
