#include <memory>
#include <optional>

#include "client/cli/command.h"
#include "client/cli/input_arguments.h"
#include "client/cli/list_arguments.h"
#include "client/cli/output/vectors.h"

namespace snapgraph::cli {
namespace {

struct EmbedArguments {
  std::string graph;
  KeyArguments nodes;
  bool all = false;
  bool combine = false;
  bool clusters = false;
  std::vector<double> weights;
  std::optional<std::string> out;
  v1::EmbedOptions options;
  v1::EmbedAllRequest chosen;  // Holds --kind and the filter.
};

template <class Request>
Request NewRequest(const EmbedArguments& arguments) {
  Request request;
  request.set_graph(arguments.graph);
  *request.mutable_options() = arguments.options;
  return request;
}

// Sends the keys in as few calls as the server's limits allow: usually one, of one revision.
absl::Status EmbedEach(const Client& client, const EmbedArguments& arguments,
                       Client::Sink<v1::Embeddings> sink) {
  auto request = NewRequest<v1::BatchEmbedRequest>(arguments);
  return arguments.nodes.SendInBatches(*request.mutable_nodes(), 1'000'000,
                                       [&] { return client.BatchEmbed(request, sink); });
}

absl::Status EmbedSeparately(const Client& client, const EmbedArguments& arguments,
                             VectorOutput& output, MissingKeys& missing) {
  std::optional<ProgressBar> progress;
  if (output.leaves_terminal_free()) progress.emplace("node");
  uint64_t received = 0;
  const auto receive = [&](const v1::Embeddings& part) -> absl::Status {
    SG_RETURN_IF_ERROR(output.SetSpace(part.space(), part.revision()));
    for (const v1::Embedding& embedding : part.embeddings()) {
      const std::string& key = embedding.node();
      if (embedding.found()) {
        Json fields = {{"node", key}, {"residual", embedding.residual()}};
        if (embedding.has_cluster()) fields["cluster"] = embedding.cluster();
        const std::string notes =
            arguments.clusters ? absl::StrFormat("cluster %d", embedding.cluster()) : "";
        SG_RETURN_IF_ERROR(output.Add({&key, 1}, notes, std::move(fields), embedding.vector()));
      } else {
        output.AddMissing({&key, 1}, {{"node", key}}, embedding.newer_than_model());
        missing.Add(key, embedding.newer_than_model());
      }
    }
    received += part.embeddings_size();
    const double share = static_cast<double>(received) / static_cast<double>(part.total());
    if (progress) progress->Update(received, share <= 1 ? std::optional(share) : std::nullopt);
    return absl::OkStatus();
  };
  if (!arguments.all) return EmbedEach(client, arguments, receive);
  auto request = NewRequest<v1::EmbedAllRequest>(arguments);
  request.MergeFrom(arguments.chosen);
  return client.EmbedAll(request, receive);
}

absl::Status EmbedTogether(const Client& client, const EmbedArguments& arguments,
                           VectorOutput& output) {
  auto request = NewRequest<v1::EmbedRequest>(arguments);
  SG_ASSIGN_OR_RETURN(const std::vector<std::string> keys, arguments.nodes.ReadAll());
  SG_RETURN_IF_ERROR(FillSeeds(keys, arguments.weights, *request.mutable_seeds()));
  SG_ASSIGN_OR_RETURN(const v1::EmbedResponse reply, client.Embed(request));
  WarnOfUnknown("seed", reply.unknown_seeds());
  SG_RETURN_IF_ERROR(output.SetSpace(reply.space(), reply.revision()));
  return output.Add(keys, "",
                    {{"seeds", keys},
                     {"unknown_seeds", ToJson(reply.unknown_seeds())},
                     {"residual", reply.embedding().residual()}},
                    reply.embedding().vector());
}

absl::Status Embed(const Session& session, const EmbedArguments& arguments) {
  if (int{!arguments.nodes.keys.empty()} + int{arguments.nodes.each.has_value()} +
          int{arguments.all} !=
      1) {
    return InvalidArgument("say which nodes to embed: either their keys, --each FILE or --all");
  }
  if (!arguments.all && arguments.chosen.ByteSizeLong() > 0)
    return InvalidArgument("--kind and --filter choose among --all");
  const bool together = arguments.combine || !arguments.weights.empty();
  if (together && arguments.all)
    return InvalidArgument("--combine and --weights take keys, not --all");
  SG_ASSIGN_OR_RETURN(VectorOutput output, VectorOutput::Open(arguments.out, session.json));
  MissingKeys missing;
  SG_RETURN_IF_ERROR(together ? EmbedTogether(session.client, arguments, output)
                              : EmbedSeparately(session.client, arguments, output, missing));
  SG_RETURN_IF_ERROR(output.Finish());
  if (!arguments.all) return missing.Check(arguments.graph);
  if (missing.count() > 0)
    absl::FPrintF(stderr, "snapgraph: the model lacks %s that came after it\n",
                  Count(missing.count(), "node"));
  return absl::OkStatus();
}

}  // namespace

Action DeclareEmbed(CLI::App& command) {
  const auto arguments = std::make_shared<EmbedArguments>();
  AddGraph(command, arguments->graph);
  arguments->nodes.AddTo(command, "NODE", "The nodes' keys", "A file of keys, one a line");
  command.add_flag("--all", arguments->all, "Every node");
  AddFilterOptions(command, arguments->chosen);
  command.add_flag("--combine", arguments->combine,
                   "One vector for all the nodes, as seeds; --weights implies it");
  AddWeights(command, arguments->weights);
  command.add_option("--out", arguments->out, VectorOutput::kOutHelp);
  AddEmbedOptions(command, arguments->options);
  AddFlag(command, "--normalize", arguments->options, &v1::EmbedOptions::set_normalize,
          "Scale each vector to length 1");
  return [arguments](const Session& session) { return Embed(session, *arguments); };
}

Action DeclareExportModel(CLI::App& command) {
  const auto arguments = std::make_shared<EmbedArguments>(EmbedArguments{.all = true});
  AddGraph(command, arguments->graph);
  AddModel(command, *arguments->options.mutable_model(), "The model's name")->required();
  command
      .add_option("FILE", arguments->out,
                  "X.npy with X.keys.txt and X.meta.json, word2vec's X.vec, or X.jsonl")
      ->required();
  return [arguments](const Session& session) { return Embed(session, *arguments); };
}

Action DeclareClusters(CLI::App& command) {
  const auto arguments = std::make_shared<EmbedArguments>(EmbedArguments{.clusters = true});
  arguments->options.set_assignment(true);
  AddGraph(command, arguments->graph);
  AddModel(command, *arguments->options.mutable_model(), "A DMoN or a Leiden model")->required();
  arguments->nodes.AddTo(command, "NODE", "The nodes' keys [all]", "A file of keys, one a line");
  command.add_option("--out", arguments->out, VectorOutput::kOutHelp);
  return [arguments](const Session& session) {
    arguments->all = arguments->nodes.keys.empty() && !arguments->nodes.each;
    return Embed(session, *arguments);
  };
}

}  // namespace snapgraph::cli
