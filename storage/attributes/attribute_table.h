#ifndef SNAPGRAPH_STORAGE_ATTRIBUTES_ATTRIBUTE_TABLE_H_
#define SNAPGRAPH_STORAGE_ATTRIBUTES_ATTRIBUTE_TABLE_H_

#include <memory>
#include <span>
#include <vector>

#include "base/attributes.h"
#include "graph/node.h"
#include "storage/nodes/node_table.h"

class Roaring;

namespace snapgraph {

struct AttributeColumn;

// All attributes of one revision, in memory. A field is known by its place in the graph's record.
// A copy shares all that it does not change, and the original must outlive the copy's changes.
// Const methods are thread-safe, also while a copy is changed.
class AttributeTable {
 public:
  size_t fields() const { return columns_.size(); }
  const AttributeColumn& column(size_t field) const { return *columns_[field]; }

  bool Has(NodeId id) const;

  // The node's values, without empty ones. `fields` is the record's.
  Attributes Get(NodeId id, std::span<const Field> fields) const;

  // The nodes that have attributes and no edge. Null if no node ever had.
  const Roaring* new_nodes() const { return new_nodes_.get(); }

  void AddField(FieldType type);
  void DropField(size_t field);

  // The value is of the field's type, or empty. It keeps the counts in `about`.
  void Set(size_t field, NodeId id, const AttributeValue& value, Field& about);

  // Updates the indexes. Call it after the last change to a revision, with the nodes whose
  // attributes or numbers of edges changed.
  void Reindex(std::span<const NodeId> changed, const NodeTable& nodes);

 private:
  std::vector<std::shared_ptr<AttributeColumn>> columns_;
  std::shared_ptr<Roaring> new_nodes_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ATTRIBUTES_ATTRIBUTE_TABLE_H_
