#include "client/cli/arguments.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "client/cli/output/output.h"
#include "formats/tables/times.h"
#include "formats/tables/weights.h"
#include "proto/event_types.h"
#include "proto/times.h"

namespace snapgraph::cli {

void AddGraph(CLI::App& command, std::string& graph) {
  command.add_option("GRAPH", graph, "The graph's name")->required();
}

CLI::Option* AddModel(CLI::App& command, std::string& model, const std::string& help) {
  // An empty name, as from a script's unset variable, must not mean "no model".
  return command.add_option("--model", model, help)->check([](const std::string& name) {
    return name.empty() ? "the name is empty" : "";
  });
}

void AddEmbedOptions(CLI::App& command, v1::EmbedOptions& options) {
  using Options = v1::EmbedOptions;
  AddField(command, "--dim", options, &Options::set_dim, "The vectors' length [512]");
  AddPushOptions(command, options, "0.15", "both");
  AddField(command, "--scale", options, &Options::set_scale,
           "The n in ln(n * PageRank) [the graph's, or twice its node count]");
  AddField(command, "--hash-seed", options, &Options::set_hash_seed,
           "Picks the buckets and signs [0]");
  AddFlag(command, "--settled-only", options, &Options::set_settled_only,
          "Leave the residual mass out, as the published method does");
  AddModel(command, *options.mutable_model(),
           "Instead of all those, take a trained model's vectors");
  AddFlag(command, "--assignment", options, &Options::set_assignment,
          "With a DMoN model, its soft assignments and not its hidden vectors");
}

void AddSignatureOptions(CLI::App& command, v1::SignatureOptions& options) {
  using Options = v1::SignatureOptions;
  AddChoice(command, "--descriptor", options, &Options::set_descriptor_type,
            {{"heat", v1::DESCRIPTOR_TYPE_HEAT},
             {"wave", v1::DESCRIPTOR_TYPE_WAVE},
             {"entropy", v1::DESCRIPTOR_TYPE_ENTROPY},
             {"estrada", v1::DESCRIPTOR_TYPE_ESTRADA},
             {"spectrum", v1::DESCRIPTOR_TYPE_SPECTRUM},
             {"sgr", v1::DESCRIPTOR_TYPE_SGR},
             {"sgr-local", v1::DESCRIPTOR_TYPE_SGR_LOCAL},
             {"sgr-joint", v1::DESCRIPTOR_TYPE_SGR_JOINT}},
            "What to describe a graph by [heat]");
  AddChoice(command, "--method", options, &Options::set_method,
            {{"auto", v1::METHOD_UNSPECIFIED},
             {"exact", v1::METHOD_EXACT},
             {"slaq", v1::METHOD_SLAQ},
             {"taylor", v1::METHOD_TAYLOR},
             {"linear", v1::METHOD_LINEAR},
             {"finger", v1::METHOD_FINGER},
             {"finger-degree", v1::METHOD_FINGER_DEGREE}},
            "auto is exact where that is quick, and otherwise slaq [auto]");
  AddChoice(command, "--normalization", options, &Options::set_normalization,
            {{"empty", v1::NORMALIZATION_EMPTY},
             {"complete", v1::NORMALIZATION_COMPLETE},
             {"none", v1::NORMALIZATION_NONE}},
            "Which graph's trace to divide by [empty]");
  AddChoice(
      command, "--laplacian", options, &Options::set_laplacian,
      {{"normalized", v1::LAPLACIAN_NORMALIZED}, {"combinatorial", v1::LAPLACIAN_COMBINATORIAL}},
      "[normalized, or for entropy combinatorial]");
  const auto set_times = [&options](const std::string& list) {
    for (const std::string& time : std::vector<std::string>(absl::StrSplit(list, ','))) {
      options.add_times(
          ParseArgument<double>("--times", std::string(absl::StripAsciiWhitespace(time))));
    }
  };
  command.add_option_function<std::string>("--times", set_times, "The timescales, as in 0.1,1,10");
  AddField(command, "--probes", options, &Options::set_probes, "SLaQ's random probes [48]");
  AddField(command, "--tolerance", options, &Options::set_tolerance,
           "Instead of --probes, the relative error to reach");
  AddField(command, "--steps", options, &Options::set_steps, "SLaQ's steps for each probe [20]");
  AddField(command, "--seed", options, &Options::set_seed, "Seeds SLaQ's probes [0]");
  AddField(command, "--ends", options, &Options::set_ends,
           "The eigenvalues at each end, for linear [150]");
}

CLI::Option* AddParsed(CLI::App& command, const std::string& name, const std::string& help,
                       std::function<absl::Status(const std::string&)> parse) {
  return command.add_option_function<std::string>(
      name,
      [name, read = std::move(parse)](const std::string& text) {
        if (const absl::Status status = read(text); !status.ok())
          throw CLI::ValidationError(name, std::string(status.message()));
      },
      help);
}

void AddDuration(CLI::App& command, const std::string& name, const std::string& help,
                 std::function<google::protobuf::Duration*()> duration) {
  AddParsed(command, name, help,
            [field = std::move(duration)](const std::string& text) -> absl::Status {
              SG_ASSIGN_OR_RETURN(const int64_t milliseconds,
                                  text == "forever" ? 0 : ParseDuration(text));
              FillDuration(milliseconds, *field());
              return absl::OkStatus();
            });
}

std::vector<EventType> EventTypesOf(const v1::Graph& graph) {
  std::vector<EventType> types;
  for (const v1::EventType& type : graph.event_types())
    types.push_back({type.name(), type.weight()});
  return types;
}

void AddEventWeights(CLI::App& command, google::protobuf::RepeatedPtrField<v1::EventType>& types) {
  AddParsed(command, "--event-weights",
            "As in view=1,purchase=5,dislike=-1; a negative type hides the item from that user",
            [&types](const std::string& list) -> absl::Status {
              SG_ASSIGN_OR_RETURN(const std::vector<EventType> parsed,
                                  ParseEventWeights(list, ','));
              FillEventTypes(parsed, types);
              return absl::OkStatus();
            });
}

void AddSettings(CLI::App& command, google::protobuf::Map<std::string, double>& settings,
                 const std::string& help) {
  AddParsed(command, "--set", help + ", as in window=20,prior=0.3",
            [&settings](const std::string& list) {
              for (const absl::string_view part : absl::StrSplit(list, ',')) {
                const std::pair<std::string, std::string> pair =
                    absl::StrSplit(part, absl::MaxSplits('=', 1));
                settings[absl::StrReplaceAll(pair.first, {{"-", "_"}, {" ", ""}})] =
                    ParseArgument<double>("--set " + pair.first, pair.second);
              }
              return absl::OkStatus();
            });
}

void AddWeights(CLI::App& command, std::vector<double>& weights) {
  command.add_option("--weights", weights, "One for each seed, as in 2,1 [all equal]")
      ->delimiter(',')
      ->allow_extra_args(false);
}

absl::Status FillSeeds(std::span<const std::string> keys, std::span<const double> weights,
                       google::protobuf::RepeatedPtrField<v1::Seed>& seeds) {
  if (!weights.empty() && weights.size() != keys.size()) {
    return InvalidArgument("there are %s and %s; give one weight for each seed",
                           Count(keys.size(), "seed"), Count(weights.size(), "weight"));
  }
  for (size_t i = 0; i < keys.size(); ++i) {
    v1::Seed& seed = *seeds.Add();
    seed.set_node(keys[i]);
    if (!weights.empty()) seed.set_weight(weights[i]);
  }
  return absl::OkStatus();
}

}  // namespace snapgraph::cli
