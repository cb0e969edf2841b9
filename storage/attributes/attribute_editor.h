#ifndef SNAPGRAPH_STORAGE_ATTRIBUTES_ATTRIBUTE_EDITOR_H_
#define SNAPGRAPH_STORAGE_ATTRIBUTES_ATTRIBUTE_EDITOR_H_

#include <vector>

#include "absl/container/btree_map.h"
#include "absl/status/statusor.h"
#include "storage/buffer/write_buffer.h"
#include "storage/snapshot.h"

namespace snapgraph {

// Changes the attributes of a revision that is being made, and keeps the fields in its record. One
// thread at a time. After an error, the revision must be discarded.
class AttributeEditor {
 public:
  enum class Change { kSet, kAddTags, kRemoveTags };

  explicit AttributeEditor(Revision& next) : next_(next) {}

  // Changes the fields that `attributes` names, which must be valid, and adds those that are new.
  // A text stands for one tag where tags are wanted. Returns whether anything changed.
  // INVALID_ARGUMENT for a value of another type than its field's, or past a limit. The key is
  // for messages, and its text must last until EndBatch().
  absl::StatusOr<bool> Apply(NodeId id, std::string_view key, Change change,
                             const Attributes& attributes);

  // INVALID_ARGUMENT if the changes since the last call have left a node's values too large.
  absl::Status EndBatch();

  void Clear(NodeId id);

  // Adds a field without values. The graph must lack one of that name.
  absl::Status AddField(std::string_view name, FieldType type);

  // With its values. INVALID_ARGUMENT if there is no such field.
  absl::Status DropField(std::string_view name);

  void NoteEdgesChanged(NodeId id) {
    if (next_.attributes.fields() > 0) reindexed_.push_back(id);
  }

  // Appends what stores the changes, and adds their size to `memory`. Call it once.
  absl::Status Finish(ValueChanges& changes, MemoryReservation& memory);

 private:
  absl::StatusOr<bool> ChangeField(NodeId id, Change change, const std::string& name,
                                   AttributeValue value);
  void Set(size_t field, NodeId id, const AttributeValue& value);

  Revision& next_;
  std::vector<NodeId> changed_;  // These two may hold duplicates.
  std::vector<NodeId> reindexed_;
  absl::btree_map<NodeId, std::string_view> unchecked_;  // These two are of the batch at hand.
  uint64_t rewritten_tags_ = 0;
};

// Reads a stored graph's attributes. Its record and its nodes must have been read.
absl::Status LoadAttributes(const Database::View& view, Revision& graph);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ATTRIBUTES_ATTRIBUTE_EDITOR_H_
