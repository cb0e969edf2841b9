#include <memory>

#include "client/cli/command.h"
#include "client/cli/list_arguments.h"
#include "client/cli/output/output.h"

namespace snapgraph::cli {
namespace {

struct PageRankArguments {
  v1::PageRankRequest request;
  std::vector<std::string> seeds;
  std::vector<double> weights;
};

void Print(const v1::PageRankResponse& reply, bool json) {
  if (json) {
    PrintLine(Json{{"results", ToJson(reply.results())},
                   {"error", reply.error()},
                   {"unknown_seeds", ToJson(reply.unknown_seeds())},
                   {"note", reply.note()},
                   {"revision", reply.revision()}}
                  .dump());
    return;
  }
  std::vector<std::vector<std::string>> table = {{"node", "score"}};
  for (const v1::ScoredNode& result : reply.results()) {
    table.push_back({result.node(), absl::StrFormat("%.6g", result.score())});
  }
  PrintTable(table);
  if (!reply.note().empty()) absl::PrintF("Nothing besides the seeds: %s.\n", reply.note());
  WarnOfUnknown("seed", reply.unknown_seeds());
  absl::PrintF("Revision %d. All nodes' scores together are %.2g below their PageRank.\n",
               reply.revision(), reply.error());
}

absl::Status PageRank(const Session& session, PageRankArguments& arguments) {
  auto& [request, seeds, weights] = arguments;
  SG_RETURN_IF_ERROR(FillSeeds(seeds, weights, *request.mutable_seeds()));
  SG_ASSIGN_OR_RETURN(const v1::PageRankResponse reply, session.client.PageRank(request));
  Print(reply, session.json);
  return absl::OkStatus();
}

}  // namespace

Action DeclarePageRank(CLI::App& command) {
  const auto arguments = std::make_shared<PageRankArguments>();
  v1::PageRankRequest& request = arguments->request;
  AddGraph(command, *request.mutable_graph());
  command.add_option("SEED", arguments->seeds, "The nodes where the walk restarts")->required();
  AddWeights(command, arguments->weights);
  AddField(command, "--top", request, &v1::PageRankRequest::set_top, "How many nodes to list [20]");
  AddFilterOptions(command, request);
  AddPushOptions(command, request, "0.15", "out");
  return [arguments](const Session& session) { return PageRank(session, *arguments); };
}

}  // namespace snapgraph::cli
