#include "storage/attributes/attribute_editor.h"

#include <algorithm>

#include "base/sort_distinct.h"
#include "base/text.h"
#include "storage/attributes/attribute_codec.h"
#include "storage/attributes/columns.h"
#include "storage/kv/bytes.h"

namespace snapgraph {

absl::Status AttributeEditor::AddField(std::string_view name, FieldType type) {
  std::vector<Field>& fields = next_.record.fields;
  if (fields.size() == kMaxFields) {
    return InvalidArgument(
        "a graph can have %d fields, and %s would be one more; drop another with configure "
        "--drop-field",
        kMaxFields, Quoted(name));
  }
  fields.push_back({std::string(name), type});
  next_.attributes.AddField(type);
  return absl::OkStatus();
}

absl::Status AttributeEditor::DropField(std::string_view name) {
  GraphRecord& record = next_.record;
  SG_ASSIGN_OR_RETURN(const size_t field, record.FieldOrError(name));
  for (NodeId id = 0; id < record.ids; ++id) {
    if (next_.attributes.column(field).Has(id)) changed_.push_back(id);
  }
  next_.attributes.DropField(field);
  record.fields.erase(record.fields.begin() + static_cast<ptrdiff_t>(field));
  return absl::OkStatus();
}

void AttributeEditor::Set(size_t field, NodeId id, const AttributeValue& value) {
  next_.attributes.Set(field, id, value, next_.record.fields[field]);
  if (changed_.empty() || changed_.back() != id) changed_.push_back(id);
}

absl::StatusOr<bool> AttributeEditor::ChangeField(NodeId id, Change change, const std::string& name,
                                                  AttributeValue value) {
  const GraphRecord& record = next_.record;
  const size_t field = record.FindField(name).value_or(record.fields.size());
  const bool is_new = field == record.fields.size();
  if (IsEmpty(value)) {
    if (is_new || change != Change::kSet || !next_.attributes.column(field).Has(id)) return false;
    Set(field, id, {});
    return true;
  }
  const bool wants_tags =
      change != Change::kSet || (!is_new && record.fields[field].type == FieldType::kTags);
  if (wants_tags && TypeOf(value) == FieldType::kText) value = Tags{std::get<std::string>(value)};
  if (change != Change::kSet && TypeOf(value) != FieldType::kTags)
    return InvalidArgument("only tags can be added or removed, and %s is given a %s", Quoted(name),
                           TypeName(TypeOf(value)));
  if (is_new && change == Change::kRemoveTags) return false;
  if (is_new) SG_RETURN_IF_ERROR(AddField(name, TypeOf(value)));
  if (const FieldType type = record.fields[field].type; type != TypeOf(value)) {
    return InvalidArgument(
        "field %s is of type %s, not %s; to change its type, first drop it with configure "
        "--drop-field",
        Quoted(name), TypeName(type), TypeName(TypeOf(value)));
  }

  const AttributeValue old = next_.attributes.column(field).Get(id);
  if (auto* tags = std::get_if<Tags>(&value)) {
    const Tags& held = std::get<Tags>(old);
    if (change == Change::kAddTags) tags->insert(tags->end(), held.begin(), held.end());
    SortDistinct(*tags);
    if (change == Change::kRemoveTags) {
      Tags left;
      std::ranges::set_difference(held, *tags, std::back_inserter(left));
      *tags = std::move(left);
    }
  }
  if (value == old) return false;
  Set(field, id, value);
  return true;
}

absl::StatusOr<bool> AttributeEditor::Apply(NodeId id, Change change,
                                            const Attributes& attributes) {
  bool is_changed = false;
  for (const auto& [name, value] : attributes) {
    SG_ASSIGN_OR_RETURN(const bool own, ChangeField(id, change, name, value));
    is_changed |= own;
  }
  if (is_changed)
    SG_RETURN_IF_ERROR(ValidateAttributes(next_.attributes.Get(id, next_.record.fields)));
  return is_changed;
}

void AttributeEditor::Clear(NodeId id) {
  for (size_t field = 0; field < next_.attributes.fields(); ++field) {
    if (next_.attributes.column(field).Has(id)) Set(field, id, {});
  }
}

absl::Status AttributeEditor::Finish(ValueChanges& changes, MemoryReservation& memory) {
  constexpr uint64_t kChangeBytes = 240;
  SortDistinct(changed_);
  for (const NodeId id : changed_) {
    std::string bytes = EncodeAttributes(next_.attributes.Get(id, next_.record.fields));
    SG_RETURN_IF_ERROR(memory.GrowBy(kChangeBytes + bytes.capacity()));
    changes.values.push_back(
        {Family::kNodes, BlockKey(next_.record.generation, BlockKind::kAttributes, id)});
    if (!bytes.empty()) changes.values.back().value = std::move(bytes);
  }
  reindexed_.insert(reindexed_.end(), changed_.begin(), changed_.end());
  SortDistinct(reindexed_);
  next_.attributes.Reindex(reindexed_, next_.nodes);
  return absl::OkStatus();
}

absl::Status LoadAttributes(const Database::View& view, Revision& graph) {
  const GraphRecord& record = graph.record;
  std::vector<Field> fields = record.fields;
  for (Field& field : fields) {
    graph.attributes.AddField(field.type);
    field.nodes = 0;
  }
  std::vector<NodeId> ids;
  SG_RETURN_IF_ERROR(
      view.Scan(Family::kNodes, BlockRange(record.generation, BlockKind::kAttributes),
                [&](std::string_view key, std::string_view bytes) {
                  const NodeId id = ids.emplace_back(BlockOfKey(key));
                  const std::optional<Attributes> attributes = DecodeAttributes(bytes);
                  if (!attributes || id >= record.ids || graph.nodes.vacant(id))
                    return Damaged("a node's attributes do not decode");
                  for (const auto& [name, value] : *attributes) {
                    const std::optional<size_t> field = record.FindField(name);
                    if (!field || fields[*field].type != TypeOf(value))
                      return Damaged("an attribute is of no field");
                    graph.attributes.Set(*field, id, value, fields[*field]);
                  }
                  return absl::OkStatus();
                }));
  if (!std::ranges::equal(fields, record.fields, {}, &Field::nodes, &Field::nodes))
    return Damaged("attributes are missing");
  graph.record.fields = std::move(fields);
  graph.attributes.Reindex(ids, graph.nodes);
  return absl::OkStatus();
}

}  // namespace snapgraph
