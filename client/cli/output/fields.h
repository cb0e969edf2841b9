#ifndef SNAPGRAPH_CLIENT_CLI_OUTPUT_FIELDS_H_
#define SNAPGRAPH_CLIENT_CLI_OUTPUT_FIELDS_H_

#include <set>
#include <string>
#include <vector>

#include "client/cli/output/output.h"
#include "proto/attributes.h"

namespace snapgraph::cli {

// Attributes, as the commands print them.

Json ToJson(const AttributeMap& fields);
Json ToJson(const google::protobuf::RepeatedPtrField<v1::Field>& fields);  // By name.

// A table of the fields' names, types and counts, and with `with_memory` their sizes.
void PrintFields(const google::protobuf::RepeatedPtrField<v1::Field>& fields, bool with_memory);

// Tags are joined by "|".
std::string FormatValue(const v1::AttributeValue& value);

// Adds a column for each field that some message has: first those that `order` names. The table has
// a header, and then a row for each message.
template <class Messages>
void AppendFieldColumns(const Messages& messages,
                        const google::protobuf::RepeatedPtrField<std::string>& order,
                        std::vector<std::vector<std::string>>& table) {
  std::set<std::string> present;
  for (const auto& message : messages) {
    for (const auto& [name, value] : message.fields()) present.insert(name);
  }
  std::vector<std::string> names(present.begin(), present.end());
  std::ranges::stable_sort(names, {}, [&](const std::string& name) {
    return std::find(order.begin(), order.end(), name) - order.begin();
  });
  for (const std::string& name : names) {
    table[0].push_back(name);
    for (size_t row = 1; const auto& message : messages)
      table[row++].push_back(
          message.fields().contains(name) ? FormatValue(message.fields().at(name)) : "");
  }
}

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_OUTPUT_FIELDS_H_
