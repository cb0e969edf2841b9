#include <memory>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "client/cli/command.h"
#include "client/cli/list_arguments.h"
#include "client/cli/output/fields.h"
#include "client/cli/output/output.h"
#include "formats/tables/times.h"
#include "formats/tables/weights.h"
#include "proto/times.h"

namespace snapgraph::cli {
namespace {

std::string Traits(const v1::Graph& graph) {
  std::vector<std::string> traits = {graph.directed() ? "directed" : "undirected"};
  if (graph.weighted()) traits.emplace_back("weighted");
  for (const auto& kind : graph.kinds())
    traits.push_back(absl::StrCat(kind.name(), ": ", kind.nodes()));
  if (graph.hidden() > 0) traits.push_back(absl::StrCat(graph.hidden(), " hidden"));
  if (graph.has_scale()) traits.push_back(absl::StrCat("scale ", graph.scale()));
  if (graph.timed() && graph.edges() > 0)
    traits.push_back("timed up to " + FormatEventTime(ToMilliseconds(graph.latest_time())));
  if (graph.timed())
    traits.push_back("half-life " + FormatDuration(ToMilliseconds(graph.half_life())));
  if (graph.has_keep_for())
    traits.push_back("kept for " + FormatDuration(ToMilliseconds(graph.keep_for())));
  if (!graph.event_types().empty())
    traits.push_back("events " + FormatEventWeights(EventTypesOf(graph), ','));
  if (!graph.seen_events().empty())
    traits.push_back("seen by " + absl::StrJoin(graph.seen_events(), ","));
  if (graph.dismissals() > 0) traits.push_back(Count(graph.dismissals(), "dismissal"));
  if (!graph.fields().empty()) traits.push_back(Count(graph.fields_size(), "field"));
  if (!graph.scored_fields().empty())
    traits.push_back("scored by " + absl::StrJoin(graph.scored_fields(), ","));
  if (!graph.settings().empty()) traits.push_back("settings " + FormatSettings(graph.settings()));
  return absl::StrJoin(traits, ", ");
}

void PrintGraphs(std::span<const v1::Graph> graphs, bool json) {
  if (json) {
    for (const v1::Graph& graph : graphs) PrintLine(ToJson(graph).dump());
    return;
  }
  std::vector<std::vector<std::string>> table = {{"graph", "revision", "nodes", "edges", "traits"}};
  for (const v1::Graph& graph : graphs) {
    table.push_back({graph.name(), absl::StrCat(graph.revision()), absl::StrCat(graph.nodes()),
                     absl::StrCat(graph.edges()), Traits(graph)});
  }
  PrintTable(table);
}

std::shared_ptr<std::string> AddGraphArgument(CLI::App& command) {
  auto name = std::make_shared<std::string>();
  AddGraph(command, *name);
  return name;
}

}  // namespace

Action DeclareCreate(CLI::App& command) {
  using Request = v1::CreateGraphRequest;
  const auto request = std::make_shared<Request>();
  AddGraph(command, *request->mutable_graph());
  AddFlag(command, "--directed", *request, &Request::set_directed,
          "Edges run from source to target only");
  command
      .add_option_function<std::vector<std::string>>(
          "--kinds",
          [request](const std::vector<std::string>& kinds) {
            request->mutable_kinds()->Assign(kinds.begin(), kinds.end());
          },
          "The kinds of node, as in user,item")
      ->delimiter(',')
      ->allow_extra_args(false);
  AddField(command, "--scale", *request, &Request::set_scale, "Pin the graph's embedding scale");
  return [request](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const v1::Graph graph, session.client.CreateGraph(*request));
    PrintGraphs({&graph, 1}, session.json);
    return absl::OkStatus();
  };
}

Action DeclareConfigure(CLI::App& command) {
  using Request = v1::ConfigureGraphRequest;
  const auto request = std::make_shared<Request>();
  AddGraph(command, *request->mutable_graph());
  AddField(command, "--scale", *request, &Request::set_scale, "Pin the graph's embedding scale");
  AddDuration(command, "--half-life", "How fast trends fade, as in 7d or 12h",
              [request] { return request->mutable_half_life(); });
  AddDuration(command, "--keep-for",
              "Remove edges this much older than the latest event, as in 90d; or forever",
              [request] { return request->mutable_keep_for(); });
  AddEventWeights(command, *request->mutable_event_types());
  AddParsed(command, "--seen-events",
            "The events that keep an item out of that user's lists, as in purchase; or all",
            [request](const std::string& list) {
              auto& names = *request->mutable_seen_events()->mutable_names();
              if (list == "all") return absl::OkStatus();
              for (const absl::string_view name : absl::StrSplit(list, ','))
                *names.Add() = std::string(absl::StripAsciiWhitespace(name));
              return absl::OkStatus();
            });
  AddNames(command, "--add-kind", "Declare another kind of node", *request->mutable_add_kinds());
  AddNames(command, "--drop-field", "Remove a field, with all its values",
           *request->mutable_drop_fields());
  AddNames(command, "--scored-fields",
           "The fields whose tags count in a score, as in genre,brand; or '*' for all",
           [request](const std::string& name) {
             auto& names = *request->mutable_scored_fields()->mutable_names();
             if (name != "*") *names.Add() = name;
           });
  AddSettings(command, *request->mutable_settings(), "Defaults for recommend");
  AddFlag(command, "--reset", *request, &Request::set_reset_settings,
          "Forget the defaults that were set or tuned");
  return [request](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const v1::Graph graph, session.client.ConfigureGraph(*request));
    PrintGraphs({&graph, 1}, session.json);
    return absl::OkStatus();
  };
}

Action DeclareInfo(CLI::App& command) {
  return [name = AddGraphArgument(command)](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const v1::Graph graph, session.client.GetGraph(*name));
    PrintGraphs({&graph, 1}, session.json);
    if (session.json || graph.fields().empty()) return absl::OkStatus();
    PrintLine("");
    PrintFields(graph.fields(), /*with_memory=*/true);
    return absl::OkStatus();
  };
}

Action DeclareList(CLI::App& /*command*/) {
  return [](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const std::vector<v1::Graph> graphs, session.client.ListGraphs());
    PrintGraphs(graphs, session.json);
    return absl::OkStatus();
  };
}

Action DeclareDrop(CLI::App& command) {
  return [name = AddGraphArgument(command)](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const v1::Graph graph, session.client.DropGraph(*name));
    PrintLine(session.json
                  ? ToJson(graph).dump()
                  : absl::StrFormat("Dropped %s: %s, %s", graph.name(),
                                    Count(graph.nodes(), "node"), Count(graph.edges(), "edge")));
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::cli
