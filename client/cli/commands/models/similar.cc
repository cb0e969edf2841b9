#include <memory>

#include "client/cli/command.h"
#include "client/cli/input_arguments.h"
#include "client/cli/list_arguments.h"
#include "client/cli/output/output.h"

namespace snapgraph::cli {
namespace {

struct SimilarArguments {
  v1::FindNearestNodesRequest request;
  KeyArguments nodes;
};

absl::Status FindSimilar(const Session& session, SimilarArguments& arguments) {
  constexpr int kMostNodes = 1000;
  v1::FindNearestNodesRequest& request = arguments.request;
  MissingKeys missing;
  std::vector<std::vector<std::string>> table = {{"node", "neighbour", "cosine"}};
  const auto receive = [&](const v1::FindNearestNodesResponse& part) {
    for (const auto& answer : part.answers()) {
      if (!answer.found()) missing.Add(answer.node(), answer.newer_than_model());
      if (session.json) {
        PrintLine(Json{{"node", answer.node()},
                       {"found", answer.found()},
                       {"newer_than_model", answer.newer_than_model()},
                       {"results", ToJson(answer.results())},
                       {"revision", part.revision()}}
                      .dump());
        continue;
      }
      for (const v1::ScoredNode& result : answer.results())
        table.push_back({answer.node(), result.node(), absl::StrFormat("%.4f", result.score())});
    }
    return absl::OkStatus();
  };
  SG_RETURN_IF_ERROR(arguments.nodes.ForEach([&](std::string_view key) -> absl::Status {
    if (request.nodes_size() == kMostNodes) {
      SG_RETURN_IF_ERROR(session.client.FindNearestNodes(request, receive));
      request.clear_nodes();
    }
    request.add_nodes()->assign(key);
    return absl::OkStatus();
  }));
  SG_RETURN_IF_ERROR(session.client.FindNearestNodes(request, receive));
  if (table.size() > 1) PrintTable(table);
  return missing.Check(request.graph());
}

}  // namespace

Action DeclareSimilar(CLI::App& command) {
  const auto arguments = std::make_shared<SimilarArguments>();
  v1::FindNearestNodesRequest& request = arguments->request;
  AddGraph(command, *request.mutable_graph());
  arguments->nodes.AddTo(command, "NODE", "The nodes' keys", "A file of keys, one a line");
  AddModel(command, *request.mutable_model(), "The model's name")->required();
  AddField(command, "--top", request, &v1::FindNearestNodesRequest::set_top,
           "How many nodes to list for each [10]");
  AddFilterOptions(command, request);
  return [arguments](const Session& session) { return FindSimilar(session, *arguments); };
}

}  // namespace snapgraph::cli
