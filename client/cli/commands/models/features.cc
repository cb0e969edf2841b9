#include <memory>

#include "base/text.h"
#include "client/cli/command.h"
#include "client/cli/input_arguments.h"
#include "client/cli/output/output.h"
#include "formats/vectors/feature_file.h"

namespace snapgraph::cli {
namespace {

struct FeatureArguments {
  std::string graph;
  std::string path;
  FeatureFileOptions file;
};

absl::Status ImportFeatures(const Session& session, const FeatureArguments& arguments) {
  const auto produce = [&](Client::Sink<Client::FeatureRow> send) {
    Client::FeatureRow row;
    return ReadFeatures(arguments.path, arguments.file,
                        [&](std::string_view key, std::span<const uint32_t> indices,
                            std::span<const float> values) {
                          row.mutable_node()->assign(key);
                          row.mutable_indices()->Assign(indices.begin(), indices.end());
                          row.mutable_values()->Assign(values.begin(), values.end());
                          return send(row);
                        });
  };
  SG_ASSIGN_OR_RETURN(const v1::ImportFeaturesResponse reply,
                      session.client.ImportFeatures(arguments.graph, produce));
  if (reply.unknown() > 0) {
    absl::FPrintF(stderr, "snapgraph: passed over %s whose node the graph lacks: %s%s\n",
                  Count(reply.unknown(), "row"), Quoted(reply.first_unknown()),
                  reply.unknown() > 1 ? " and more" : "");
  }
  PrintLine(session.json ? Json{{"nodes", reply.nodes()},
                                {"nodes_without", reply.nodes_without()},
                                {"features", reply.features()},
                                {"values", reply.values()},
                                {"unknown", reply.unknown()}}
                               .dump()
                         : absl::StrFormat("Imported %s with %s for %s; %d more have none",
                                           Count(reply.features(), "feature"),
                                           Count(reply.values(), "value"),
                                           Count(reply.nodes(), "node"), reply.nodes_without()));
  return absl::OkStatus();
}

}  // namespace

Action DeclareDropFeatures(CLI::App& command) {
  const auto graph = std::make_shared<std::string>();
  AddGraph(command, *graph);
  return [graph](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const v1::DropFeaturesResponse reply, session.client.DropFeatures(*graph));
    PrintLine(session.json      ? Json{{"dropped", reply.dropped()}}.dump()
              : reply.dropped() ? "Dropped the features"
                                : "There were no features");
    return absl::OkStatus();
  };
}

Action DeclareFeatures(CLI::App& command) {
  const auto arguments = std::make_shared<FeatureArguments>();
  AddGraph(command, arguments->graph);
  command
      .add_option("FILE", arguments->path,
                  "X.npy, or text: a key, then pairs such as 7:0.5 or a row of numbers")
      ->required();
  command.add_option("--keys", arguments->file.keys,
                     "For X.npy: each row's node, one a line [X.keys.txt]");
  command.option_defaults()->group("Layout (worked out unless given)");
  AddTextOptions(command, arguments->file);
  command
      .add_option_function<size_t>(
          "--key-column", [&file = arguments->file](size_t place) { file.key_column = place - 1; },
          "The keys' place, from 1")
      ->check(CLI::Range(1, 1'000'000));
  AddDropColumns(command, arguments->file.dropped, "Those that are no features, as in 2,5");
  command.add_flag_function(
      "--triples,!--no-triples",
      [&file = arguments->file](int64_t sign) { file.triples = sign > 0; },
      "Whether each row is a key, a feature and perhaps its value");
  command.option_defaults()->group("Options");
  return [arguments](const Session& session) { return ImportFeatures(session, *arguments); };
}

}  // namespace snapgraph::cli
