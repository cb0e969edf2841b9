#include "client/cli/command.h"
#include "client/cli/input_arguments.h"
#include "client/cli/list_arguments.h"
#include "client/cli/output/fields.h"
#include "formats/io/byte_source.h"

namespace snapgraph::cli {
namespace {

struct AttributeFileArguments {
  v1::ImportAttributesRequest::Header header;
  std::string path;
};

void Report(const v1::ImportAttributesResponse& reply, bool json) {
  if (json) {
    PrintLine(Json{{"revision", reply.revision()},
                   {"rows", reply.rows()},
                   {"nodes", reply.nodes()},
                   {"nodes_added", reply.nodes_added()},
                   {"key", reply.key()},
                   {"fields", ToJson(reply.fields())},
                   {"notes", ToJson(reply.notes())}}
                  .dump());
    return;
  }
  absl::PrintF("Revision %d: attributes of %s, %d of them new, from %s keyed by %s\n",
               reply.revision(), Count(reply.nodes(), "node"), reply.nodes_added(),
               Count(reply.rows(), "row"), Quoted(reply.key()));
  PrintFields(reply.fields(), /*with_memory=*/false);
  for (const std::string& note : reply.notes()) absl::PrintF("Note: %s\n", Printable(note));
}

absl::Status LoadAttributes(const Session& session, AttributeFileArguments& arguments) {
  arguments.header.set_name(NameOf(arguments.path));
  SG_ASSIGN_OR_RETURN(const std::unique_ptr<ByteSource> source, OpenBytes(arguments.path));
  const auto read = [&]() -> absl::StatusOr<std::string_view> {
    absl::StatusOr<std::string_view> bytes = source->Read();
    return bytes.ok()
               ? bytes
               : InvalidArgument("%s: %s", arguments.header.name(), bytes.status().message());
  };
  // The call starts with the first bytes, since a silent pipe could outlast the server's idle
  // limit.
  SG_ASSIGN_OR_RETURN(std::string_view bytes, read());
  const auto produce = [&](Client::Sink<std::string_view> send) -> absl::Status {
    while (!bytes.empty()) {
      SG_RETURN_IF_ERROR(send(bytes));
      SG_ASSIGN_OR_RETURN(bytes, read());
    }
    return absl::OkStatus();
  };
  SG_ASSIGN_OR_RETURN(const v1::ImportAttributesResponse reply,
                      session.client.ImportAttributes(arguments.header, produce));
  Report(reply, session.json);
  return absl::OkStatus();
}

}  // namespace

Action DeclareAttributes(CLI::App& command) {
  using Options = v1::ImportAttributesRequest::Header;
  const auto arguments = std::make_shared<AttributeFileArguments>();
  Options& header = arguments->header;
  AddGraph(command, *header.mutable_graph());
  command
      .add_option("FILE", arguments->path,
                  "CSV or TSV under a header, or JSON Lines; - for standard input")
      ->required();
  command.add_option("--kind", *header.mutable_kind(),
                     "K prefixes the keys that have no kind with K:; none takes them as they are");
  command.add_option("--key", *header.mutable_key(), "The column of keys [the first]");
  AddNames(command, "--columns", "The columns to read [all]", *header.mutable_columns());
  for (const auto& [option, type] :
       {std::pair("tags", v1::FIELD_TYPE_TAGS), std::pair("numbers", v1::FIELD_TYPE_NUMBER),
        std::pair("flags", v1::FIELD_TYPE_FLAG), std::pair("text", v1::FIELD_TYPE_TEXT)}) {
    AddNames(command, std::string("--") + option, std::string("Columns to read as ") + option,
             [&header, stated = type](const std::string& column) {
               (*header.mutable_types())[column] = stated;
             });
  }
  command.add_option("--tag-separator", *header.mutable_tag_separator(),
                     "What parts the tags in a cell [|]");
  command.add_option("--keep", *header.mutable_keep(),
                     "first or last: the value to keep where a node's rows differ");
  AddNames(command, "--names", "The columns' names, for a file without a header",
           *header.mutable_names());
  command.add_option_function<std::string>(
      "--separator", [&header](const std::string& name) { header.set_separator(name); },
      "tab, comma, semicolon, pipe, blank, or the text itself");
  AddField(command, "--skip", header, &Options::set_skip, "Lines to pass over at the top");
  command.add_option("--decimal", *header.mutable_decimal(),
                     "The numbers' decimal mark: point or comma");
  command.add_option("--encoding", *header.mutable_encoding(),
                     "For a file without a byte-order mark [UTF-8]");
  return [arguments](const Session& session) { return LoadAttributes(session, *arguments); };
}

}  // namespace snapgraph::cli
