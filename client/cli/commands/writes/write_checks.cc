#include "client/cli/commands/writes/write_checks.h"

#include "base/node_key.h"
#include "base/text.h"

namespace snapgraph::cli {

void WriteTarget::AddTo(CLI::App& command) {
  AddGraph(command, graph);
  command.add_option("--request-id", request_id,
                     "Makes it safe to run the same command again, for a day");
}

absl::StatusOr<KeyRules> KeyRules::For(const Client& client, const std::string& name,
                                       const std::optional<std::vector<std::string>>& given) {
  SG_ASSIGN_OR_RETURN(const v1::Graph graph, client.GetGraph(name));
  KeyRules rules{.kinds = KindCheck(graph.nodes()),
                 .graph = graph,
                 .allow_keys_without_kind = given && given->empty(),
                 .check_numbering = !given && graph.kinds().empty() && graph.edges() == 0};
  for (const v1::Graph::Kind& kind : graph.kinds()) rules.kinds.AddKind(kind.name(), kind.nodes());
  for (const std::string& kind : given.value_or(std::vector<std::string>())) {
    if (rules.kinds.Declares(kind)) continue;
    return InvalidArgument(
        "graph %s has no kind %s; use those that its info lists, or declare it with configure "
        "--add-kind",
        Quoted(name), Quoted(kind));
  }
  return rules;
}

absl::Status KeyRules::operator()(std::string_view key) const {
  SG_RETURN_IF_ERROR(ValidateKey(key));
  return allow_keys_without_kind ? absl::OkStatus() : kinds(key);
}

absl::Status CheckKnown(const Client& client, const WriteTarget& target,
                        std::span<const std::string> keys) {
  if (!target.request_id.empty()) return absl::OkStatus();
  v1::ListNeighborsRequest request;
  request.set_graph(target.graph);
  request.set_page_size(1);
  for (const std::string& key : keys) {
    request.set_node(key);
    SG_RETURN_IF_ERROR(client.ListNeighbors(request).status());
  }
  return absl::OkStatus();
}

}  // namespace snapgraph::cli
