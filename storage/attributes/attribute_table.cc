#include "storage/attributes/attribute_table.h"

#include <algorithm>

#include "storage/attributes/columns.h"

namespace snapgraph {

bool AttributeTable::Has(NodeId id) const {
  return std::ranges::any_of(columns_, [id](const auto& column) { return column->Has(id); });
}

Attributes AttributeTable::Get(NodeId id, std::span<const Field> fields) const {
  Attributes attributes;
  for (size_t i = 0; i < columns_.size(); ++i) {
    if (columns_[i]->Has(id)) attributes.emplace(fields[i].name, columns_[i]->Get(id));
  }
  return attributes;
}

void AttributeTable::AddField(FieldType type) {
  auto& values = Own(columns_.emplace_back()).values;
  if (type == FieldType::kNumber) values.emplace<NumberColumn>();
  if (type == FieldType::kFlag) values.emplace<FlagColumn>();
  if (type == FieldType::kText) values.emplace<TextColumn>();
}

void AttributeTable::DropField(size_t field) {
  columns_.erase(columns_.begin() + static_cast<ptrdiff_t>(field));
}

void AttributeTable::Set(size_t field, NodeId id, const AttributeValue& value, Field& about) {
  std::visit(
      [&](auto& column) {
        about.nodes += int{!IsEmpty(value)} - int{column.Has(id)};
        column.Set(id, value);
        about.bytes = column.bytes();
      },
      Own(columns_[field]).values);
}

void AttributeTable::Reindex(std::span<const NodeId> changed, const NodeTable& nodes) {
  for (std::shared_ptr<AttributeColumn>& column : columns_) {
    if (column->tags() == nullptr) continue;
    const auto own = [&]() -> TagColumn& { return std::get<TagColumn>(Own(column).values); };
    for (const NodeId id : changed) {
      if (column->tags()->NeedsRerank(id, nodes)) own().Rerank(id, nodes);
    }
    if (!column->tags()->is_settled()) own().Settle(nodes);
  }
  for (const NodeId id : changed) {
    const bool is_new = nodes.edge_count(id) == 0 && Has(id);
    if (is_new == (new_nodes_ && new_nodes_->contains(id))) continue;
    is_new ? Own(new_nodes_).add(id) : Own(new_nodes_).remove(id);
  }
}

}  // namespace snapgraph
