#include <memory>

#include "base/text.h"
#include "client/cli/command.h"
#include "client/cli/input_arguments.h"
#include "client/cli/output/output.h"
#include "formats/graphs/graph_file.h"
#include "formats/io/byte_source.h"

namespace snapgraph::cli {
namespace {

using Header = v1::ImportGraphRequest::Header;
using File = v1::ImportGraphRequest::File;

struct ImportArguments {
  Header header;
  std::vector<std::string> paths;
  EdgeListOptions layout;
};

Header WholeHeader(const ImportArguments& arguments) {
  Header header = arguments.header;
  const EdgeListOptions& layout = arguments.layout;
  File& file = *header.mutable_file();
  file.set_name(NameOf(arguments.paths[0]));
  file.set_one_of_several(arguments.paths.size() > 1);
  file.set_time(layout.time);
  file.set_event(layout.event);
  file.set_dates(layout.dates);
  file.set_skip_bad_rows(layout.skip_bad_rows);
  file.set_encoding(layout.encoding);
  file.set_skip(static_cast<uint32_t>(layout.skip_lines));
  if (layout.separator) file.set_separator(*layout.separator);
  if (layout.comment_marks) file.set_comments(*layout.comment_marks);
  if (layout.has_header) file.set_header(*layout.has_header);
  file.mutable_columns()->Assign(layout.columns.begin(), layout.columns.end());
  if (layout.decimal_mark)
    file.set_decimal(layout.decimal_mark == DecimalMark::kComma ? "comma" : "point");
  if (layout.kinds) header.mutable_kinds()->Assign(layout.kinds->begin(), layout.kinds->end());
  file.set_no_kinds(layout.kinds && layout.kinds->empty());
  return header;
}

void Report(const v1::ImportGraphResponse& reply, bool dry_run, bool json) {
  const v1::Graph& graph = reply.graph();
  const std::map<std::string, uint64_t> skipped(reply.skipped().begin(), reply.skipped().end());
  if (json) {
    Json object = ToJson(graph);
    object.update({{"rows", reply.rows()},
                   {"repeats", reply.repeats()},
                   {"zero_weights", reply.zero_weights()},
                   {"self_loops", reply.self_loops()},
                   {"format", reply.format()},
                   {"layout", reply.layout()},
                   {"notes", ToJson(reply.notes())},
                   {"dry_run", dry_run}});
    AddSkipped(skipped, object);
    object["skipped_examples"] = ToJson(reply.skipped_examples());
    PrintLine(object.dump());
    return;
  }
  absl::PrintF("Read %s as %s: %s\n", Count(reply.rows(), "row"), FormatTitle(reply.format()),
               reply.layout());
  absl::PrintF("%s: %s, %s (%s merged, %s, %s)\n",
               dry_run
                   ? "Would import " + graph.name()
                   : absl::StrFormat("Imported %s, revision %d", graph.name(), graph.revision()),
               Count(graph.nodes(), "node"),
               Count(graph.edges(), graph.directed() ? "directed edge" : "undirected edge"),
               Count(reply.repeats(), "repeat"), Count(reply.zero_weights(), "zero weight"),
               Count(reply.self_loops(), "self-loop"));
  if (graph.timed() && !graph.item_kind().empty())
    absl::PrintF("The items to recommend are of the kind %s\n", Quoted(graph.item_kind()));
  if (graph.hidden() > 0)
    absl::PrintF("Hidden from recommendations: %s\n", Count(graph.hidden(), "node"));
  if (graph.dismissals() > 0)
    absl::PrintF("Dismissed by a negative event: %s\n", Count(graph.dismissals(), "pair"));
  PrintSkipped(skipped);
  for (const std::string& example : reply.skipped_examples()) absl::PrintF("  %s\n", example);
  for (const std::string& note : reply.notes()) absl::PrintF("Note: %s\n", note);
}

absl::StatusOr<v1::ImportGraphResponse> Upload(const Client& client,
                                               std::span<const std::string> paths,
                                               const Header& header) {
  std::unique_ptr<Client::Import> import;
  ProgressBar progress;
  uint64_t sent = 0;
  for (size_t i = 0; i < paths.size(); ++i) {
    SG_ASSIGN_OR_RETURN(const std::unique_ptr<ByteSource> source, OpenBytes(paths[i]));
    if (import) SG_RETURN_IF_ERROR(import->NextFile(NameOf(paths[i])));
    while (true) {
      const absl::StatusOr<std::string_view> bytes = source->Read();
      if (!bytes.ok()) return InvalidArgument("%s: %s", NameOf(paths[i]), bytes.status().message());
      // The call starts with the first bytes, since a silent pipe could outlast the server's idle
      // limit.
      if (!import) {
        SG_ASSIGN_OR_RETURN(import, client.BeginImport(header));
      }
      if (bytes->empty()) break;
      SG_RETURN_IF_ERROR(import->AddData(*bytes));
      std::optional<double> share = source->fraction_read();
      if (share) share = (static_cast<double>(i) + *share) / static_cast<double>(paths.size());
      progress.Update(absl::StrFormat("%d MiB", (sent += bytes->size()) >> 20), share);
    }
  }
  return import->Commit();
}

// Call it before the input is opened: a write that comes while a pipe is still silent must abort
// the replace too.
absl::Status SetBaseRevision(const Client& client, Header& header) {
  if (!header.replace() || header.force() || header.dry_run()) return absl::OkStatus();
  const absl::StatusOr<v1::Graph> graph = client.GetGraph(header.graph());
  // A damaged graph takes no writes, so none can be lost.
  if (absl::IsDataLoss(graph.status())) return absl::OkStatus();
  if (!graph.ok() && !absl::IsNotFound(graph.status())) return graph.status();
  header.set_base_revision(graph.ok() ? graph->revision() : 0);
  return absl::OkStatus();
}

absl::Status Import(const Session& session, const ImportArguments& arguments) {
  Header header = WholeHeader(arguments);
  SG_RETURN_IF_ERROR(SetBaseRevision(session.client, header));
  SG_ASSIGN_OR_RETURN(const v1::ImportGraphResponse reply,
                      Upload(session.client, arguments.paths, header));
  Report(reply, arguments.header.dry_run(), session.json);
  return absl::OkStatus();
}

// The server's messages for these two codes do not name the flag that helps, so this adds it.
absl::Status WithFlagHint(const absl::Status& status) {
  if (!absl::IsAlreadyExists(status) && !absl::IsAborted(status)) return status;
  return Error(status.code(), "%s (%s)", status.message(),
               absl::IsAborted(status) ? "--force" : "--replace");
}

}  // namespace

Action DeclareImport(CLI::App& command) {
  const auto arguments = std::make_shared<ImportArguments>();
  Header& header = arguments->header;
  File& file = *header.mutable_file();
  command.add_option("GRAPH", *header.mutable_graph(), "The new graph's name")->required();
  command
      .add_option("FILE", arguments->paths,
                  "Graph files or logs, plain, .gz or .zst; - for standard input")
      ->required();
  AddFlag(command, "--directed", header, &Header::set_directed,
          "Edges run from source to target only");
  AddFlag(command, "--undirected", file, &File::set_undirected,
          "Ignore the direction that the file declares");
  AddFlag(command, "--unweighted", file, &File::set_unweighted, "Ignore any weights");

  command
      .add_option_function<std::string>(
          "--duplicates",
          [&](const std::string& rule) {
            header.set_duplicates(rule == "sum" ? v1::ImportGraphRequest::DUPLICATES_SUM
                                                : v1::ImportGraphRequest::DUPLICATES_MAX);
          },
          "The weight of a pair that is listed more than once [max; for Matrix Market, sum]")
      ->check(CLI::IsMember({"max", "sum"}));
  AddField(command, "--scale", header, &Header::set_scale, "Pin the graph's embedding scale");
  AddFlag(command, "--replace", header, &Header::set_replace,
          "Replace a graph of this name; its hidden nodes stay hidden");
  AddFlag(command, "--force", header, &Header::set_force,
          "Replace it even if it changes during the import");
  AddFlag(command, "--dry-run", header, &Header::set_dry_run,
          "Say what would be imported, and keep nothing");
  command.add_option("--format", *file.mutable_format(), "[worked out]")
      ->check(CLI::IsMember(GraphFormats()));
  command.add_option(
      "--keys-from", *file.mutable_keys_from(),
      "In GML, GraphML, JSON or Pajek, the nodes' attribute to take for keys, or id");
  command.add_option(
      "--weight-from", *file.mutable_weight_from(),
      "In GML, GraphML, JSON or a NetworkX list, the edges' attribute to take for weights");
  AddLogOptions(command, arguments->layout,
                "The column of times or of plain ranks, or none [worked out]",
                "The column of event types");
  AddEventWeights(command, *header.mutable_event_types());
  AddFileOptions(command, arguments->layout);
  return [arguments](const Session& session) { return WithFlagHint(Import(session, *arguments)); };
}

}  // namespace snapgraph::cli
