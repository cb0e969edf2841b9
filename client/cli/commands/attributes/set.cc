#include "base/node_key.h"
#include "base/text.h"
#include "client/cli/command.h"
#include "client/cli/commands/writes/batch_sender.h"
#include "client/cli/commands/writes/write_checks.h"
#include "formats/attributes/column_survey.h"
#include "proto/attributes.h"

namespace snapgraph::cli {
namespace {

struct SetArguments {
  WriteTarget target;
  std::string node;
  std::vector<std::string> changes;
};

// By the field's type; or for a new field, as a file's column of this one cell would be read.
absl::StatusOr<AttributeValue> ParseValue(const v1::Graph& graph, const std::string& name,
                                          std::string_view text, bool is_tags) {
  const AttributeCell cell = AttributeCell::FromText(text);
  FieldType type = is_tags ? FieldType::kTags : FieldType::kNone;
  for (const v1::Field& field : graph.fields()) {
    if (field.name() == name && !is_tags) type = static_cast<FieldType>(field.type());
  }
  ColumnSurvey survey(name);
  if (cell.form != AttributeCell::Form::kEmpty) survey.Add(cell, 1, /*is_further=*/false);
  if (type == FieldType::kNone) {
    SG_ASSIGN_OR_RETURN(type, survey.Type());
  }
  CellFormat format =
      survey.Format(type, DecimalMark::kPoint, /*may_be_european=*/false).value_or(CellFormat());
  format.has_float_codes = false;
  if (cell.text.find(',') != std::string::npos && type == FieldType::kNumber)
    return InvalidArgument("field %s: write %s with a decimal point, and without a comma",
                           Quoted(name), Quoted(text));
  absl::StatusOr<AttributeValue> value =
      ConvertCell(cell, type == FieldType::kNone ? FieldType::kText : type, format);
  return value.ok() ? value
                    : InvalidArgument("field %s: %s", Quoted(name), value.status().message());
}

absl::StatusOr<v1::Mutation> ParseChange(const v1::Graph& graph, const std::string& node,
                                         const std::string& change) {
  const size_t equals = change.find('=');
  if (equals == std::string::npos || equals == 0)
    return InvalidArgument(
        "%s sets no field; write it as in price=9.5, tag+=sale, tag-=sale or price=",
        Quoted(change));
  const char sign = change[equals - 1];
  const bool is_tags = sign == '+' || sign == '-';
  const std::string name = change.substr(0, equals - (is_tags ? 1 : 0));
  SG_ASSIGN_OR_RETURN(const AttributeValue value,
                      ParseValue(graph, name, change.substr(equals + 1), is_tags));
  const NodeAttributes changed{node, {{name, value}}};
  SG_RETURN_IF_ERROR(ValidateAttributes(changed.attributes));
  v1::Mutation mutation;
  FillNode(changed, sign == '+'   ? *mutation.mutable_add_tags()
                    : sign == '-' ? *mutation.mutable_remove_tags()
                                  : *mutation.mutable_set_attributes());
  return mutation;
}

absl::Status SetAttributes(const Session& session, const SetArguments& arguments) {
  const auto& [target, node, changes] = arguments;
  SG_ASSIGN_OR_RETURN(const KeyRules check,
                      KeyRules::For(session.client, target.graph, std::nullopt));
  SG_RETURN_IF_ERROR(ValidateKey(node));
  if (!check(node).ok())
    return InvalidArgument(
        "%s is not a kind and an id; write it as in %s:7", Quoted(node),
        check.graph.item_kind().empty() ? check.graph.kinds(0).name() : check.graph.item_kind());
  BatchSender sender(session, target.graph, target.request_id);
  for (const std::string& change : changes) {
    SG_ASSIGN_OR_RETURN(v1::Mutation mutation, ParseChange(check.graph, node, change));
    SG_RETURN_IF_ERROR(sender.Add(std::move(mutation)));
  }
  return sender.Finish(absl::OkStatus());
}

}  // namespace

Action DeclareSet(CLI::App& command) {
  const auto arguments = std::make_shared<SetArguments>();
  arguments->target.AddTo(command);
  command.add_option("NODE", arguments->node, "The node's key")->required();
  command
      .add_option("CHANGE", arguments->changes,
                  "FIELD=VALUE sets, FIELD= clears, and FIELD+=TAG and FIELD-=TAG change tags")
      ->required();
  return [arguments](const Session& session) { return SetAttributes(session, *arguments); };
}

}  // namespace snapgraph::cli
