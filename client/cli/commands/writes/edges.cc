// The commands that add and remove edges.

#include <filesystem>
#include <memory>

#include "client/cli/command.h"
#include "client/cli/commands/writes/batch_sender.h"
#include "client/cli/commands/writes/write_checks.h"
#include "client/cli/input_arguments.h"
#include "client/cli/output/output.h"
#include "formats/graphs/edge_lists/edge_list.h"
#include "formats/graphs/edge_lists/numbering_check.h"

namespace snapgraph::cli {
namespace {

struct EdgeArguments {
  v1::Mutation MakeMutation(std::string_view source, std::string_view target_key,
                            float weight) const {
    v1::Mutation mutation;
    v1::Mutation::Edge& edge = relative  ? *mutation.mutable_add_to_edge()
                               : removes ? *mutation.mutable_remove_edge()
                                         : *mutation.mutable_set_edge();
    edge.mutable_source()->assign(source);
    edge.mutable_target()->assign(target_key);
    edge.set_weight(removes && relative ? -weight : weight);
    return mutation;
  }

  bool removes = false;
  bool relative = false;
  WriteTarget target;
  PairArguments pairs;
  v1::Mutation::Edge given;  // Holds --weight.
};

absl::Status SendFile(const EdgeArguments& arguments, const KeyRules& check, BatchSender& sender) {
  const std::string& path = arguments.pairs.first;
  EdgeListOptions options = arguments.pairs.file;
  options.unweighted |= arguments.given.has_weight() || (arguments.removes && !arguments.relative);
  ProgressBar progress("row");
  const auto read = [&](bool send) -> absl::Status {
    SG_ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(path, options.encoding));
    // With a request id, a second run must make the same batches, so a pause does not end one.
    std::function<absl::Status()> on_idle;
    if (send && arguments.target.request_id.empty()) on_idle = [&] { return sender.Flush(); };
    SG_ASSIGN_OR_RETURN(EdgeListReader reader,
                        EdgeListReader::OpenPairs(lines, options, std::move(on_idle)));
    // The layout is printed now, and not in the summary, since a pipe may run for days.
    if (send) absl::FPrintF(stderr, "Reading %s\n", Describe(reader.layout()));
    std::optional<NumberingCheck> numbering;
    if (check.check_numbering && !arguments.removes && !reader.layout().DeclaresNumbering())
      numbering.emplace();
    const auto add_edge = [&](std::string_view source, std::string_view target, float weight) {
      for (const std::string_view key : {source, target})
        SG_RETURN_IF_ERROR(lines.Locate(lines.line_number(), check(key)));
      if (numbering) numbering->AddEdge(source, target, weight);
      if (!send) return absl::OkStatus();
      progress.Update(sender.applied(), lines.fraction_read());
      return sender.Add(arguments.MakeMutation(
          source, target, arguments.given.has_weight() ? arguments.given.weight() : weight));
    };
    const auto add_node = [&](std::string_view key, bool hidden) {
      if (arguments.removes) return absl::OkStatus();
      SG_RETURN_IF_ERROR(lines.Locate(lines.line_number(), check(key)));
      v1::Mutation mutation;
      (hidden ? mutation.mutable_hide_node() : mutation.mutable_add_node())->assign(key);
      return send ? sender.Add(std::move(mutation)) : absl::OkStatus();
    };
    SG_RETURN_IF_ERROR(reader.ReadAll(add_edge, add_node));
    return numbering ? lines.Locate(0, numbering->Check()) : absl::OkStatus();
  };
  // A file can be read twice, so a bad row anywhere in it stops the command before any write.
  if (std::error_code unknown; path != "-" && std::filesystem::is_regular_file(path, unknown))
    SG_RETURN_IF_ERROR(read(/*send=*/false));
  return read(/*send=*/true);
}

absl::Status WriteEdges(const Session& session, const EdgeArguments& arguments) {
  const auto& [removes, relative, target, pairs, given] = arguments;
  if (removes && given.has_weight() && (!relative || given.weight() < 0)) {
    return InvalidArgument("here --weight is how much --decrement takes off, and at least 0");
  }
  SG_ASSIGN_OR_RETURN(const KeyRules check,
                      KeyRules::For(session.client, target.graph, pairs.file.kinds));
  BatchSender sender(session, target.graph, target.request_id);
  if (check.allow_keys_without_kind) sender.AllowKeysWithoutKind();
  if (!pairs.second) return sender.Finish(SendFile(arguments, check, sender));

  SG_ASSIGN_OR_RETURN(const auto keys, pairs.Keys());
  for (const std::string& key : keys) SG_RETURN_IF_ERROR(check(key));
  if (removes) SG_RETURN_IF_ERROR(CheckKnown(session.client, target, keys));
  return sender.Finish(sender.Add(
      arguments.MakeMutation(keys[0], keys[1], given.has_weight() ? given.weight() : 1)));
}

Action DeclareEdgeWrite(CLI::App& command, bool removes, const char* relative_flag,
                        const char* relative_help) {
  const auto arguments = std::make_shared<EdgeArguments>();
  arguments->removes = removes;
  arguments->target.AddTo(command);
  arguments->pairs.AddTo(command);
  AddField(command, "--weight", arguments->given, &v1::Mutation::Edge::set_weight,
           "For every edge [1, or the file's]");
  command.add_flag(relative_flag, arguments->relative, relative_help);
  command.add_flag("--unweighted", arguments->pairs.file.unweighted, "Ignore the file's weights");
  return [arguments](const Session& session) { return WriteEdges(session, *arguments); };
}

}  // namespace

Action DeclareAdd(CLI::App& command) {
  return DeclareEdgeWrite(command, /*removes=*/false, "--increment",
                          "Add to an edge's weight instead of setting it");
}

Action DeclareRemove(CLI::App& command) {
  return DeclareEdgeWrite(command, /*removes=*/true, "--decrement",
                          "Take off the weight, and remove the edge only if none is left");
}

}  // namespace snapgraph::cli
