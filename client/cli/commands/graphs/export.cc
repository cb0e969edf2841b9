#include <cstdio>
#include <memory>
#include <optional>

#include "base/text.h"
#include "client/cli/command.h"
#include "client/cli/output/output.h"
#include "formats/graphs/edge_lists/export_format.h"
#include "formats/io/output_file.h"
#include "proto/attributes.h"

namespace snapgraph::cli {
namespace {

struct ExportArguments {
  std::string graph;
  std::string path;
};

GraphTraits TraitsOf(const v1::Graph& graph) {
  GraphTraits traits{.directed = graph.directed(), .timed = graph.timed()};
  if (graph.timed() && graph.event_types_declared()) traits.event_types = EventTypesOf(graph);
  for (const v1::Graph::Kind& kind : graph.kinds()) traits.kinds.push_back(kind.name());
  for (const v1::Field& field : graph.fields()) {
    if (field.nodes() == 0) traits.empty_fields.push_back(ToField(field));
  }
  if (graph.has_scale()) traits.scale = graph.scale();
  return traits;
}

std::string RowsOf(const v1::ExportGraphResponse& part, ExportFormat& format) {
  std::string text;
  if (part.has_graph()) format.AppendHeader(TraitsOf(part.graph()), text);
  const v1::ImportGraphRequest::Edges& edges = part.edges();
  for (const std::string& key : edges.hidden()) format.AppendNode(key, /*hidden=*/true, text);
  for (const std::string& key : edges.nodes()) format.AppendNode(key, /*hidden=*/false, text);
  for (const v1::NodeAttributes& node : edges.attributes())
    format.AppendAttributes({node.node(), ToAttributes(node.fields())}, text);
  for (int i = 0; i < edges.sources_size(); ++i) {
    format.AppendEdge(edges.sources(i), edges.targets(i), edges.weights(i),
                      edges.times().empty() ? std::nullopt : std::optional(edges.times(i)),
                      edges.events().empty() ? std::string_view() : edges.events(i), text);
  }
  return text;
}

absl::Status Export(const Session& session, const ExportArguments& arguments) {
  SG_ASSIGN_OR_RETURN(ExportFormat format, ExportFormat::ForPath(arguments.path));
  std::unique_ptr<OutputFile> file;
  std::optional<ProgressBar> progress;
  if (arguments.path != "-") {
    SG_ASSIGN_OR_RETURN(file, OutputFile::Create(arguments.path));
    progress.emplace("edge");
  }
  v1::Graph graph;
  uint64_t edges = 0;
  SG_RETURN_IF_ERROR(
      session.client.ExportGraph(arguments.graph, [&](const v1::ExportGraphResponse& part) {
        if (part.has_graph()) graph = part.graph();
        edges += part.edges().sources_size();
        if (progress && edges > 0)
          progress->Update(edges, static_cast<double>(edges) /
                                      static_cast<double>(graph.edges() + graph.dismissals()));
        const std::string text = RowsOf(part, format);
        if (file) return file->Append(text);
        std::fwrite(text.data(), 1, text.size(), stdout);  // main() checks for errors.
        return absl::OkStatus();
      }));
  if (!file) return absl::OkStatus();
  progress.reset();
  SG_RETURN_IF_ERROR(file->Commit());
  Json object = ToJson(graph);
  object["out"] = Printable(arguments.path);
  PrintLine(session.json
                ? object.dump()
                : absl::StrFormat("Wrote %s and %s to %s (revision %d)",
                                  Count(graph.nodes(), "node"), Count(graph.edges(), "edge"),
                                  Printable(arguments.path), graph.revision()));
  return absl::OkStatus();
}

}  // namespace

Action DeclareExport(CLI::App& command) {
  const auto arguments = std::make_shared<ExportArguments>();
  AddGraph(command, arguments->graph);
  command
      .add_option("FILE", arguments->path,
                  "X.csv or X.tsv, perhaps with .gz or .zst; - for standard output")
      ->required();
  return [arguments](const Session& session) { return Export(session, *arguments); };
}

}  // namespace snapgraph::cli
