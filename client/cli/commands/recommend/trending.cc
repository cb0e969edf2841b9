#include <memory>
#include <string>
#include <vector>

#include "client/cli/command.h"
#include "client/cli/list_arguments.h"
#include "client/cli/output/fields.h"
#include "client/cli/output/output.h"

namespace snapgraph::cli {

Action DeclareTrending(CLI::App& command) {
  const auto request = std::make_shared<v1::TrendingRequest>();
  AddGraph(command, *request->mutable_graph());
  AddListOptions(command, *request);
  AddField(command, "--top", *request, &v1::TrendingRequest::set_top,
           "How many nodes to list [20]");
  return [request](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const v1::TrendingResponse reply, session.client.Trending(*request));
    if (session.json) {
      PrintLine(Json{{"results", ToJson(reply.results())}, {"revision", reply.revision()}}.dump());
      return absl::OkStatus();
    }
    std::vector<std::vector<std::string>> table = {
        {"node", request->boosts().empty() ? "heat" : "score"}};
    for (const v1::ScoredNode& result : reply.results())
      table.push_back({result.node(), absl::StrFormat("%.6g", result.score())});
    AppendFieldColumns(reply.results(), request->fields(), table);
    PrintTable(table);
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::cli
