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
  request.set_model(request.options().model());
  request.mutable_options()->clear_model();
  bool is_approximate = false;
  MissingKeys missing;
  std::vector<std::vector<std::string>> table = {{"node", "neighbour", "cosine"}};
  const auto receive = [&](const v1::FindNearestNodesResponse& part) {
    is_approximate |= part.approximate();
    for (const auto& answer : part.answers()) {
      if (!answer.found()) missing.Add(answer.node(), answer.newer_than_model());
      if (session.json) {
        PrintLine(Json{{"node", answer.node()},
                       {"found", answer.found()},
                       {"newer_than_model", answer.newer_than_model()},
                       {"results", ToJson(answer.results())},
                       {"approximate", part.approximate()},
                       {"revision", part.revision()}}
                      .dump());
        continue;
      }
      for (const v1::ScoredNode& result : answer.results())
        table.push_back({answer.node(), result.node(), absl::StrFormat("%.4f", result.score())});
    }
    return absl::OkStatus();
  };
  SG_RETURN_IF_ERROR(arguments.nodes.SendInBatches(*request.mutable_nodes(), kMostNodes, [&] {
    return session.client.FindNearestNodes(request, receive);
  }));
  if (table.size() > 1) PrintTable(table);
  if (table.size() > 1 && is_approximate)
    absl::FPrintF(stderr, "This search is approximate, and may have missed a nearer node.\n");
  return missing.Check(request.graph());
}

}  // namespace

Action DeclareSimilar(CLI::App& command) {
  const auto arguments = std::make_shared<SimilarArguments>();
  v1::FindNearestNodesRequest& request = arguments->request;
  AddGraph(command, *request.mutable_graph());
  arguments->nodes.AddTo(command, "NODE", "The nodes' keys", "A file of keys, one a line");
  AddEmbedOptions(command, *request.mutable_options());
  AddField(command, "--candidates", request, &v1::FindNearestNodesRequest::set_candidates,
           "How many an approximate search keeps; more miss less [300]");
  AddFlag(command, "--exact", request, &v1::FindNearestNodesRequest::set_exact,
          "Compare with all of the model's vectors, even if it has an index");
  AddField(command, "--top", request, &v1::FindNearestNodesRequest::set_top,
           "How many nodes to list for each [10]");
  AddFilterOptions(command, request);
  return [arguments](const Session& session) { return FindSimilar(session, *arguments); };
}

}  // namespace snapgraph::cli
