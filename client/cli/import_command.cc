#include <memory>

#include "client/cli/command.h"
#include "client/cli/output.h"
#include "client/formats/edge_list.h"

namespace snapgraph::cli {
namespace {

using Header = v1::ImportGraphRequest::Header;

struct ImportArguments {
  Header header;
  std::string path;
  EdgeListOptions file;
};

void Report(const v1::ImportGraphResponse& reply, const EdgeLayout& layout, bool json) {
  const v1::Graph& graph = reply.graph();
  if (json) {
    Json object = ToJson(graph);
    object.update({{"rows", reply.rows()},
                   {"repeats", reply.repeats()},
                   {"zero_weights", reply.zero_weights()},
                   {"self_loops", reply.self_loops()},
                   {"layout", Describe(layout)}});
    PrintLine(object.dump());
    return;
  }
  absl::PrintF("Read %s: %s\n", Count(reply.rows(), "row"), Describe(layout));
  absl::PrintF("Imported %s, revision %d: %s, %s (%s merged, %s, %s)\n", graph.name(),
               graph.revision(), Count(graph.nodes(), "node"),
               Count(graph.edges(), graph.directed() ? "directed edge" : "undirected edge"),
               Count(reply.repeats(), "repeat"), Count(reply.zero_weights(), "zero weight"),
               Count(reply.self_loops(), "self-loop"));
}

absl::Status Import(const Session& session, const ImportArguments& arguments) {
  SG_ASSIGN_OR_RETURN(EdgeListReader reader, EdgeListReader::Open(arguments.path, arguments.file));
  Header header = arguments.header;
  if (const auto& kinds = arguments.file.kinds)
    header.mutable_kinds()->Assign(kinds->begin(), kinds->end());
  SG_ASSIGN_OR_RETURN(const auto import, session.client.BeginImport(header));
  auto progress = std::make_unique<ProgressBar>("row");
  uint64_t rows = 0;
  SG_RETURN_IF_ERROR(
      reader.ReadAll([&](std::string_view source, std::string_view target, float weight) {
        if (++rows % 16384 == 0) progress->Update(rows, reader.fraction_read());
        return import->Add(source, target, weight);
      }));
  const absl::StatusOr<v1::ImportGraphResponse> reply = import->Commit();
  progress.reset();
  SG_RETURN_IF_ERROR(reply.status());
  Report(*reply, reader.layout(), session.json);
  return absl::OkStatus();
}

// The server's messages name no flags, so they are added here.
absl::Status WithFlagHint(const absl::Status& status) {
  if (!absl::IsAlreadyExists(status) && !absl::IsAborted(status)) return status;
  return Error(status.code(), "%s (%s)", status.message(),
               absl::IsAborted(status) ? "--force" : "--replace");
}

}  // namespace

Action DeclareImport(CLI::App& command) {
  const auto arguments = std::make_shared<ImportArguments>();
  Header& header = arguments->header;
  EdgeListOptions& file = arguments->file;
  command.add_option("GRAPH", *header.mutable_graph(), "The new graph's name")->required();
  command
      .add_option("FILE", arguments->path, "An edge list, plain or gzipped; - for standard input")
      ->required();
  AddFlag(command, "--directed", header, &Header::set_directed,
          "Edges run from source to target only");
  command.add_flag("--unweighted", file.unweighted, "Ignore any weights");

  command
      .add_option_function<std::string>(
          "--duplicates",
          [&](const std::string& rule) {
            if (rule == "sum") header.set_duplicates(v1::ImportGraphRequest::DUPLICATES_SUM);
          },
          "The weight of a pair that is listed more than once [max]")
      ->check(CLI::IsMember({"max", "sum"}));
  AddField(command, "--scale", header, &Header::set_scale, "Pin the graph's embedding scale");
  AddFlag(command, "--replace", header, &Header::set_replace, "Replace a graph of this name");
  AddFlag(command, "--force", header, &Header::set_force,
          "Replace it even if it changes during the import");
  AddFileOptions(command, file);
  return [arguments](const Session& session) { return WithFlagHint(Import(session, *arguments)); };
}

}  // namespace snapgraph::cli
