#include "client/cli/arguments.h"
#include "client/cli/command.h"
#include "client/cli/list_arguments.h"
#include "client/cli/output/fields.h"

namespace snapgraph::cli {

Action DeclareNodes(CLI::App& command) {
  const auto request = std::make_shared<v1::ListNodesRequest>();
  AddGraph(command, *request->mutable_graph());
  command.add_option_function<std::vector<std::string>>(
      "NODE",
      [request](const std::vector<std::string>& keys) {
        request->mutable_nodes()->Assign(keys.begin(), keys.end());
      },
      "The nodes' keys [all]");
  AddFilterOptions(command, *request);
  command.add_option("--search", *request->mutable_search(),
                     "Words that the key or a shown attribute must have");
  AddField(command, "--top", *request, &v1::ListNodesRequest::set_top,
           "Only so many, of those with the most edges");
  AddNames(command, "--fields", "The attributes to show [all]", *request->mutable_fields());
  return [request](const Session& session) {
    return session.client.ListNodes(*request, [&](const v1::ListNodesResponse& part) {
      std::vector<std::vector<std::string>> table = {{"node"}};
      for (const v1::NodeAttributes& node : part.nodes()) {
        if (session.json)
          PrintLine(Json{{"node", node.node()},
                         {"fields", ToJson(node.fields())},
                         {"revision", part.revision()}}
                        .dump());
        table.push_back({node.node()});
      }
      if (session.json) return absl::OkStatus();
      AppendFieldColumns(part.nodes(), request->fields(), table);
      PrintTable(table);
      return absl::OkStatus();
    });
  };
}

}  // namespace snapgraph::cli
