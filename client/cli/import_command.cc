#include <memory>

#include "absl/strings/str_split.h"
#include "client/cli/command.h"
#include "client/cli/output.h"
#include "client/formats/edge_list.h"
#include "client/formats/table_sample.h"

namespace snapgraph::cli {
namespace {

using Header = v1::ImportGraphRequest::Header;

struct Arguments {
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

absl::Status Import(const Session& session, const Arguments& arguments) {
  SG_ASSIGN_OR_RETURN(EdgeListReader reader, EdgeListReader::Open(arguments.path, arguments.file));
  SG_ASSIGN_OR_RETURN(const auto import, session.client.BeginImport(arguments.header));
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

void AddFileOptions(CLI::App& command, EdgeListOptions& file) {
  using Text = const std::string&;
  const auto add = [&](const char* name, const char* help, const std::function<void(Text)>& set) {
    return command.add_option_function<std::string>(name, set, help);
  };
  command.option_defaults()->group("Layout (worked out unless given)");
  add("--separator", "tab, comma, semicolon, pipe, blank, or the text itself",
      [&](Text name) { file.separator = SeparatorNamed(name); });
  command.add_flag_function(
      "--header,!--no-header", [&](int64_t sign) { file.has_header = sign > 0; },
      "Whether the first row names the columns");
  add("--columns", "SOURCE,TARGET[,WEIGHT], by name or by place from 1",
      [&](Text list) { file.columns = absl::StrSplit(list, ','); });
  command.add_option("--skip", file.skip_lines, "Lines to pass over at the top")
      ->check(CLI::Range(0, 10000));
  add("--comments", "The characters that start a comment line, or none [#%]",
      [&](Text marks) { file.comment_marks = marks == "none" ? "" : marks; });
  add("--decimal", "The weights' decimal mark", [&](Text mark) {
    file.decimal_mark = mark == "comma" ? DecimalMark::kComma : DecimalMark::kPoint;
  })->check(CLI::IsMember({"point", "comma"}));
  command.add_option("--encoding", file.encoding, "For a file without a byte-order mark [UTF-8]");
  command.option_defaults()->group("Options");
}

}  // namespace

Action DeclareImport(CLI::App& command) {
  const auto arguments = std::make_shared<Arguments>();
  Header& header = arguments->header;
  EdgeListOptions& file = arguments->file;
  command.add_option("GRAPH", *header.mutable_graph(), "The new graph's name")->required();
  command
      .add_option("FILE", arguments->path, "An edge list, plain or gzipped; - for standard input")
      ->required();
  command.add_flag_callback(
      "--directed", [&] { header.set_directed(true); }, "Edges run from source to target only");
  command.add_flag("--unweighted", file.unweighted, "Ignore any weights");
  command.add_option_function<std::string>(
      "--kinds",
      [&](const std::string& list) {
        std::vector<std::string>& kinds = file.kinds.emplace();
        if (list != "none") kinds = absl::StrSplit(list, ',');
        header.mutable_kinds()->Assign(kinds.begin(), kinds.end());
      },
      "A,B prefixes the two columns' keys with A: and B:; none says that they share their ids");
  command
      .add_option_function<std::string>(
          "--duplicates",
          [&](const std::string& rule) {
            if (rule == "sum") header.set_duplicates(v1::ImportGraphRequest::DUPLICATES_SUM);
          },
          "The weight of a pair that is listed more than once [max]")
      ->check(CLI::IsMember({"max", "sum"}));
  AddField(command, "--scale", header, &Header::set_scale, "Pin the graph's embedding scale");
  command.add_flag_callback(
      "--replace", [&] { header.set_replace(true); }, "Replace a graph of this name");
  command.add_flag_callback(
      "--force", [&] { header.set_force(true); },
      "Replace it even if it changes during the import");
  AddFileOptions(command, file);
  return [arguments](const Session& session) { return WithFlagHint(Import(session, *arguments)); };
}

}  // namespace snapgraph::cli
