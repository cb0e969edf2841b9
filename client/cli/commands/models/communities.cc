#include <memory>
#include <string>
#include <vector>

#include "base/text.h"
#include "client/cli/commands/job.h"
#include "client/cli/output/output.h"

namespace snapgraph::cli {
namespace {

struct CommunityArguments {
  v1::TrainModelRequest whole;
  v1::FindCommunityRequest local;
  std::vector<std::string> around;
};

absl::Status FindAround(const Session& session, CommunityArguments& arguments) {
  v1::FindCommunityRequest& request = arguments.local;
  request.set_graph(arguments.whole.graph());
  SG_RETURN_IF_ERROR(FillSeeds(arguments.around, {}, *request.mutable_seeds()));
  SG_ASSIGN_OR_RETURN(const v1::Community community, session.client.FindCommunity(request));
  WarnOfUnknown("seed", community.unknown_seeds());
  for (const v1::ScoredNode& node : community.results()) {
    PrintLine(session.json ? Json{{"node", node.node()},
                                  {"cluster", 0},
                                  {"score", node.score()},
                                  {"conductance", community.conductance()},
                                  {"revision", community.revision()}}
                                 .dump()
                           : Printable(node.node()));
  }
  if (!session.json)
    absl::FPrintF(stderr, "%s, of conductance %.3g\n", Count(community.results_size(), "node"),
                  community.conductance());
  return absl::OkStatus();
}

absl::Status PartitionGraph(const Session& session, const v1::TrainModelRequest& request) {
  // A training replaces any model of its name, and this name may be the default.
  if (const auto old = session.client.GetModel(request.graph(), request.model());
      old.ok() && old->method() != "leiden")
    return Error(absl::StatusCode::kAlreadyExists,
                 "the model %s is of %s; give --model another name", Quoted(old->name()),
                 old->method());
  const auto begin = [&] { return session.client.TrainModel(request); };
  SG_ASSIGN_OR_RETURN(v1::Job job, begin());
  SG_ASSIGN_OR_RETURN(job, FinishJob(session, job, begin));
  v1::EmbedAllRequest listing;
  listing.set_graph(request.graph());
  listing.mutable_options()->set_model(request.model());
  listing.mutable_options()->set_assignment(true);
  SG_RETURN_IF_ERROR(session.client.EmbedAll(listing, [&](const v1::Embeddings& part) {
    for (const v1::Embedding& node : part.embeddings()) {
      if (!node.found()) continue;  // It came meanwhile.
      PrintLine(session.json ? Json{{"node", node.node()}, {"cluster", node.cluster()}}.dump()
                             : absl::StrFormat("%s\t%d", Printable(node.node()), node.cluster()));
    }
    return absl::OkStatus();
  }));
  const v1::Model& model = job.result().train_model();
  if (!session.json)
    absl::FPrintF(stderr, "%s of modularity %.4f, kept as the model %s\n",
                  Count(model.clusters(), "cluster"), model.metrics().at("modularity"),
                  model.name());
  return absl::OkStatus();
}

}  // namespace

Action DeclareCommunities(CLI::App& command) {
  using Local = v1::FindCommunityRequest;
  const auto arguments = std::make_shared<CommunityArguments>();
  v1::TrainOptions& options = *arguments->whole.mutable_options();
  options.set_method(v1::TRAIN_METHOD_LEIDEN);
  arguments->whole.set_model("communities");
  AddGraph(command, *arguments->whole.mutable_graph());
  CLI::Option* const around = command.add_option(
      "--around", arguments->around, "Find only the community of these nodes, by a local walk");
  AddField(command, "--max-nodes", arguments->local, &Local::set_max_nodes,
           "The most that it may have [1000]")
      ->needs(around);
  AddField(command, "--alpha", arguments->local, &Local::set_alpha,
           "That walk's restart probability [0.05]")
      ->needs(around);
  AddField(command, "--epsilon", arguments->local, &Local::set_epsilon,
           "Smaller lets it reach farther [1e-5]")
      ->needs(around);
  AddModel(command, *arguments->whole.mutable_model(),
           "The name to keep the whole graph's under [communities]")
      ->excludes(around);
  AddField(command, "--resolution", options, &v1::TrainOptions::set_resolution,
           "Lower makes larger ones [1]")
      ->excludes(around);
  AddField(command, "--seed", options, &v1::TrainOptions::set_seed,
           "Picks the order of the nodes [0]")
      ->excludes(around);
  return [arguments](const Session& session) {
    return arguments->around.empty() ? PartitionGraph(session, arguments->whole)
                                     : FindAround(session, *arguments);
  };
}

}  // namespace snapgraph::cli
