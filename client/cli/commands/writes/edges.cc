#include <filesystem>
#include <memory>

#include "absl/strings/str_cat.h"
#include "base/node_key.h"
#include "base/node_kind.h"
#include "base/text.h"
#include "client/cli/command.h"
#include "client/cli/commands/writes/batch_sender.h"
#include "client/cli/output/output.h"
#include "formats/graphs/edge_lists/edge_list.h"
#include "formats/graphs/edge_lists/numbering_check.h"

namespace snapgraph::cli {
namespace {

struct Target {
  void AddTo(CLI::App& command) {
    AddGraph(command, graph);
    command.add_option("--request-id", request_id,
                       "Makes it safe to run the same command again, for a day");
  }

  std::string graph;
  std::string request_id;
};

// The server's rules for a graph's keys. It applies them batch by batch, so a long input is checked
// here first, lest a bad key near its end leave it half applied.
struct KeyRules {
  // `given` is --kinds, and empty for none.
  static absl::StatusOr<KeyRules> For(const Client& client, const std::string& name,
                                      const std::optional<std::vector<std::string>>& given) {
    SG_ASSIGN_OR_RETURN(const v1::Graph graph, client.GetGraph(name));
    KeyRules rules{KindCheck(graph.nodes()), given && given->empty(),
                   !given && graph.kinds().empty() && graph.edges() == 0};
    for (const v1::Graph::Kind& kind : graph.kinds())
      rules.kinds.AddKind(kind.name(), kind.nodes());
    for (const std::string& kind : given.value_or(std::vector<std::string>())) {
      if (rules.kinds.Declares(kind)) continue;
      return InvalidArgument(
          "graph %s has no kind %s; use those that its info lists, or create or import it anew "
          "with --kinds",
          Quoted(name), Quoted(kind));
    }
    return rules;
  }

  absl::Status operator()(std::string_view key) const {
    SG_RETURN_IF_ERROR(ValidateKey(key));
    return allow_keys_without_kind ? absl::OkStatus() : kinds(key);
  }

  KindCheck kinds;
  bool allow_keys_without_kind = false;

  // Only a graph's first edges are checked, as an import's are. Later ones are too biased a sample.
  bool check_numbering = false;
};

// The server takes the removal of an unknown node for done. Typed by a person, it is a mistake,
// unless it may be the retry of one that worked.
absl::Status CheckKnown(const Client& client, const Target& target,
                        std::span<const std::string> keys) {
  if (!target.request_id.empty()) return absl::OkStatus();
  v1::ListNeighborsRequest request;
  request.set_graph(target.graph);
  request.set_page_size(1);
  for (const std::string& key : keys) {
    request.set_node(key);
    SG_RETURN_IF_ERROR(client.ListNeighbors(request).status());
  }
  return absl::OkStatus();
}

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
  Target target;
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
    // With a request id, a second run must cut the same batches, so pauses may not decide.
    std::function<absl::Status()> on_idle;
    if (send && arguments.target.request_id.empty()) on_idle = [&] { return sender.Flush(); };
    SG_ASSIGN_OR_RETURN(EdgeListReader reader,
                        EdgeListReader::OpenPairs(lines, options, std::move(on_idle)));
    // A pipe may run for days, so this cannot wait for the summary.
    if (send) absl::FPrintF(stderr, "Reading %s\n", Describe(reader.layout()));
    std::optional<IdCensus> census;
    if (check.check_numbering && !arguments.removes && !reader.layout().DeclaresNumbering())
      census.emplace();
    const auto add_edge = [&](std::string_view source, std::string_view target, float weight) {
      for (const std::string_view key : {source, target})
        SG_RETURN_IF_ERROR(lines.Locate(lines.line_number(), check(key)));
      if (census) census->AddEdge(source, target, weight);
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
    return census ? lines.Locate(0, census->CheckOneNumbering()) : absl::OkStatus();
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

struct NodeArguments {
  std::string* (v1::Mutation::*field)() = nullptr;
  bool adds = false;
  Target target;
  KeyArguments nodes;
  std::optional<std::string> kind;
};

absl::Status WriteNodes(const Session& session, const NodeArguments& arguments) {
  const auto& [field, adds, target, nodes, kind] = arguments;
  std::optional<std::vector<std::string>> kinds;
  if (kind) kinds = *kind == "none" ? std::vector<std::string>() : std::vector{*kind};
  SG_ASSIGN_OR_RETURN(const KeyRules check, KeyRules::For(session.client, target.graph, kinds));
  SG_ASSIGN_OR_RETURN(std::vector<std::string> keys, nodes.ReadAll());
  for (std::string& key : keys) {
    if (kinds && !kinds->empty() && !check.kinds.HasKind(key)) key = absl::StrCat(*kind, ":", key);
    SG_RETURN_IF_ERROR(check(key));
  }
  if (!adds && !nodes.each) SG_RETURN_IF_ERROR(CheckKnown(session.client, target, keys));
  BatchSender sender(session, target.graph, target.request_id);
  if (check.allow_keys_without_kind) sender.AllowKeysWithoutKind();
  absl::Status status;
  for (size_t i = 0; i < keys.size() && status.ok(); ++i) {
    v1::Mutation mutation;
    *(mutation.*field)() = std::move(keys[i]);
    status = sender.Add(std::move(mutation));
  }
  return sender.Finish(status);
}

Action DeclareNodeWrite(CLI::App& command, std::string* (v1::Mutation::*field)(), bool adds) {
  const auto arguments = std::make_shared<NodeArguments>(NodeArguments{field, adds});
  arguments->target.AddTo(command);
  arguments->nodes.AddTo(command, "NODE", "The nodes' keys", "A file of keys, one a line");
  command.add_option("--kinds,--kind", arguments->kind,
                     "K prefixes the keys that have no kind with K:; none takes them as they are");
  return [arguments](const Session& session) { return WriteNodes(session, *arguments); };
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

Action DeclareAddNode(CLI::App& command) {
  return DeclareNodeWrite(command, &v1::Mutation::mutable_add_node, /*adds=*/true);
}

Action DeclareHide(CLI::App& command) {
  return DeclareNodeWrite(command, &v1::Mutation::mutable_hide_node, /*adds=*/true);
}

Action DeclareUnhide(CLI::App& command) {
  return DeclareNodeWrite(command, &v1::Mutation::mutable_unhide_node, /*adds=*/false);
}

Action DeclareErase(CLI::App& command) {
  return [erase = DeclareNodeWrite(command, &v1::Mutation::mutable_remove_node, /*adds=*/false)](
             const Session& session) -> absl::Status {
    SG_RETURN_IF_ERROR(erase(session));
    if (!session.json)
      PrintLine("The store's files keep erased nodes until you run 'snapgraph purge'.");
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::cli
