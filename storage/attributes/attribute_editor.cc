#include "storage/attributes/attribute_editor.h"

#include <algorithm>

#include "base/sort_distinct.h"
#include "base/text.h"
#include "storage/attributes/attribute_codec.h"
#include "storage/attributes/columns.h"
#include "storage/kv/bytes.h"

namespace snapgraph {
namespace {

// Each change rewrites a field's tags, and the graph's other writes wait meanwhile.
constexpr uint64_t kMostRewrittenTags = 10'000'000;

absl::Status AboutNode(std::string_view key, const absl::Status& status) {
  return status.ok() ? status : InvalidArgument("node %s: %s", Quoted(key), status.message());
}

}  // namespace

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
  if (wants_tags && TypeOf(value) == FieldType::kText) {
    SG_RETURN_IF_ERROR(CheckRange("the length in bytes of a tag of " + name,
                                  std::get<std::string>(value).size(), 1, kMaxTagBytes));
    value = Tags{std::get<std::string>(value)};
  }
  if (change != Change::kSet && TypeOf(value) != FieldType::kTags)
    return InvalidArgument("only tags can be added or removed, and %s is given a %s", Quoted(name),
                           TypeName(TypeOf(value)));
  if (is_new && change == Change::kRemoveTags) return false;
  if (is_new) SG_RETURN_IF_ERROR(AddField(name, TypeOf(value)));
  if (const FieldType type = record.fields[field].type; type != TypeOf(value)) {
    return InvalidArgument("field %s is of type %s, and this value is of type %s", Quoted(name),
                           TypeName(type), TypeName(TypeOf(value)));
  }

  const AttributeValue old = next_.attributes.column(field).Get(id);
  if (auto* tags = std::get_if<Tags>(&value)) {
    const Tags& held = std::get<Tags>(old);
    rewritten_tags_ += held.size();
    if (rewritten_tags_ > kMostRewrittenTags)
      return InvalidArgument(
          "the batch changes fields that hold over %d tags in all; send smaller batches",
          kMostRewrittenTags);
    if (change == Change::kAddTags) tags->insert(tags->end(), held.begin(), held.end());
    SortDistinct(*tags);
    if (change == Change::kRemoveTags) {
      Tags left;
      std::ranges::set_difference(held, *tags, std::back_inserter(left));
      *tags = std::move(left);
    }
    SG_RETURN_IF_ERROR(CheckRange("the number of tags of " + name, tags->size(), 0, kMaxTags));
  }
  if (value == old) return false;
  Set(field, id, value);
  return true;
}

absl::StatusOr<bool> AttributeEditor::Apply(NodeId id, std::string_view key, Change change,
                                            const Attributes& attributes) {
  // What is valid by itself may pass a limit together with the node's other values.
  if (next_.attributes.Has(id) || 2 * SizeOf(attributes) > kMaxAttributeBytes) unchecked_[id] = key;
  bool is_changed = false;
  for (const auto& [name, value] : attributes) {
    const absl::StatusOr<bool> own = ChangeField(id, change, name, value);
    SG_RETURN_IF_ERROR(AboutNode(key, own.status()));
    is_changed |= *own;
  }
  return is_changed;
}

absl::Status AttributeEditor::EndBatch() {
  rewritten_tags_ = 0;
  for (const auto& [id, key] : std::exchange(unchecked_, {}))
    SG_RETURN_IF_ERROR(
        AboutNode(key, ValidateAttributes(next_.attributes.Get(id, next_.record.fields))));
  return absl::OkStatus();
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
  if (record.fields.empty()) return absl::OkStatus();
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
