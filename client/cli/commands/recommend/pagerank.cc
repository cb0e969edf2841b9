#include <memory>

#include "base/text.h"
#include "client/cli/command.h"
#include "client/cli/input_arguments.h"
#include "client/cli/list_arguments.h"
#include "client/cli/output/output.h"

namespace snapgraph::cli {
namespace {

struct PageRankArguments {
  v1::PageRankRequest request;
  KeyArguments seeds;
  bool all = false;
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

v1::BatchPageRankRequest BatchOf(const v1::PageRankRequest& one) {
  v1::BatchPageRankRequest batch;
  batch.set_graph(one.graph());
  if (one.has_alpha()) batch.set_alpha(one.alpha());
  if (one.has_epsilon()) batch.set_epsilon(one.epsilon());
  if (one.has_top()) batch.set_top(one.top());
  batch.set_kind(one.kind());
  batch.set_direction(one.direction());
  batch.set_filter(one.filter());
  *batch.mutable_parameters() = one.parameters();
  return batch;
}

void PrintRow(const v1::PageRanks::Row& row, uint64_t revision, bool json) {
  Json results = Json::array();
  for (int i = 0; i < row.nodes_size(); ++i) {
    if (json) {
      results.push_back({{"node", row.nodes(i)}, {"score", row.scores(i)}});
    } else {
      absl::PrintF("%s\t%s\t%.6g\n", Printable(row.node()), Printable(row.nodes(i)), row.scores(i));
    }
  }
  if (json)
    PrintLine(Json{{"node", row.node()},
                   {"found", row.found()},
                   {"results", std::move(results)},
                   {"error", row.error()},
                   {"revision", revision}}
                  .dump());
}

absl::Status PageRankEach(const Session& session, const PageRankArguments& arguments) {
  v1::BatchPageRankRequest request = BatchOf(arguments.request);
  request.set_all(arguments.all);
  MissingKeys missing;
  const auto receive = [&](const v1::PageRanks& part) {
    for (const v1::PageRanks::Row& row : part.rows()) {
      if (!row.found()) missing.Add(row.node());
      PrintRow(row, part.revision(), session.json);
    }
    return absl::OkStatus();
  };
  const auto send = [&] { return session.client.BatchPageRank(request, receive); };
  SG_RETURN_IF_ERROR(
      arguments.all ? send()
                    : arguments.seeds.SendInBatches(*request.mutable_nodes(), 1'000'000, send));
  return missing.Check(request.graph());
}

absl::Status PageRank(const Session& session, PageRankArguments& arguments) {
  auto& [request, seeds, all, weights] = arguments;
  if (int{!seeds.keys.empty()} + int{seeds.each.has_value()} + int{all} != 1)
    return InvalidArgument("give either the seeds of one walk, --each FILE or --all");
  if (seeds.keys.empty() && !weights.empty())
    return InvalidArgument("--weights are for the seeds of one walk");
  if (seeds.keys.empty()) return PageRankEach(session, arguments);
  SG_RETURN_IF_ERROR(FillSeeds(seeds.keys, weights, *request.mutable_seeds()));
  SG_ASSIGN_OR_RETURN(const v1::PageRankResponse reply, session.client.PageRank(request));
  Print(reply, session.json);
  return absl::OkStatus();
}

}  // namespace

Action DeclarePageRank(CLI::App& command) {
  const auto arguments = std::make_shared<PageRankArguments>();
  v1::PageRankRequest& request = arguments->request;
  AddGraph(command, *request.mutable_graph());
  arguments->seeds.AddTo(command, "SEED", "The nodes where the walk restarts",
                         "A file of keys, one a line, each with a walk of its own");
  command.add_flag("--all", arguments->all, "A walk from every node");
  AddWeights(command, arguments->weights);
  AddField(command, "--top", request, &v1::PageRankRequest::set_top, "How many nodes to list [20]");
  AddFilterOptions(command, request);
  AddPushOptions(command, request, "0.15", "out");
  return [arguments](const Session& session) { return PageRank(session, *arguments); };
}

}  // namespace snapgraph::cli
