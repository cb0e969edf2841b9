#include "client/cli/output/fields.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "formats/attributes/attribute_json.h"

namespace snapgraph::cli {

Json ToJson(const AttributeMap& fields) {
  return Json::parse(FormatAttributes(ToAttributes(fields)));
}

Json ToJson(const google::protobuf::RepeatedPtrField<v1::Field>& fields) {
  Json json = Json::object();
  for (const v1::Field& field : fields) {
    json[field.name()] = {{"type", TypeName(static_cast<FieldType>(field.type()))},
                          {"nodes", field.nodes()}};
    if (field.bytes() > 0) json[field.name()]["bytes"] = field.bytes();
  }
  return json;
}

void PrintFields(const google::protobuf::RepeatedPtrField<v1::Field>& fields, bool with_memory) {
  std::vector<std::vector<std::string>> table = {{"field", "type", "nodes"}};
  if (with_memory) table[0].emplace_back("memory");
  for (const v1::Field& field : fields) {
    table.push_back({field.name(), std::string(TypeName(static_cast<FieldType>(field.type()))),
                     absl::StrCat(field.nodes())});
    if (with_memory) table.back().push_back(absl::StrCat((field.bytes() + 1023) / 1024, " KiB"));
  }
  PrintTable(table);
}

std::string FormatValue(const v1::AttributeValue& value) {
  if (value.has_number()) return absl::StrFormat("%.15g", value.number());
  if (value.has_flag()) return value.flag() ? "true" : "false";
  return value.has_tags() ? absl::StrJoin(value.tags().values(), "|") : value.text();
}

}  // namespace snapgraph::cli
