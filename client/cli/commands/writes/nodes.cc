// The commands that add, hide, unhide and erase nodes.

#include <memory>

#include "absl/strings/str_cat.h"
#include "client/cli/command.h"
#include "client/cli/commands/writes/batch_sender.h"
#include "client/cli/commands/writes/write_checks.h"
#include "client/cli/input_arguments.h"
#include "client/cli/output/output.h"

namespace snapgraph::cli {
namespace {

struct NodeArguments {
  std::string* (v1::Mutation::*field)() = nullptr;
  bool adds = false;
  WriteTarget target;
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
