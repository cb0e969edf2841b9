// The commands that add and remove edges.

#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include "base/reason.h"
#include "base/text.h"
#include "client/cli/command.h"
#include "client/cli/commands/writes/batch_sender.h"
#include "client/cli/commands/writes/write_checks.h"
#include "client/cli/input_arguments.h"
#include "client/cli/output/output.h"
#include "formats/graphs/edge_lists/edge_list.h"
#include "formats/graphs/edge_lists/numbering_check.h"
#include "proto/attributes.h"
#include "proto/event_types.h"
#include "proto/times.h"

namespace snapgraph::cli {
namespace {

struct EdgeArguments {
  v1::Mutation MakeMutation(std::string_view source, std::string_view target_key, float weight,
                            const std::optional<int64_t>& time, std::string_view event) const {
    v1::Mutation mutation;
    v1::Mutation::Edge& edge = relative  ? *mutation.mutable_add_to_edge()
                               : removes ? *mutation.mutable_remove_edge()
                                         : *mutation.mutable_set_edge();
    edge.mutable_source()->assign(source);
    edge.mutable_target()->assign(target_key);
    edge.set_weight(removes && relative ? -weight : weight);
    if (time) FillTime(*time, *edge.mutable_time());
    edge.mutable_event()->assign(event);
    return mutation;
  }

  bool removes = false;
  bool relative = false;
  WriteTarget target;
  PairArguments pairs;
  v1::Mutation::Edge given;            // Holds --weight.
  v1::ConfigureGraphRequest declared;  // Holds --event-weights.
};

absl::Status DeclareEvents(const Session& session, const std::string& graph,
                           v1::ConfigureGraphRequest request) {
  request.set_graph(graph);
  return request.event_types().empty() ? absl::OkStatus()
                                       : session.client.ConfigureGraph(request).status();
}

absl::StatusOr<EdgeListOptions> FileOptions(const EdgeArguments& arguments,
                                            const v1::Graph& graph) {
  EdgeListOptions options = arguments.pairs.file;
  options.unweighted |= arguments.given.has_weight() || (arguments.removes && !arguments.relative);
  const bool takes_times = !arguments.removes && (graph.timed() || graph.edges() == 0);
  if (!takes_times && options.time.empty()) options.time = kNoColumn;
  options.is_live = takes_times;
  options.event_types = {EventTypesOf(graph), graph.event_types_declared()};
  std::vector<EventType> declared;
  for (const v1::EventType& type : arguments.declared.event_types())
    declared.push_back({type.name(), type.weight()});
  SG_RETURN_IF_ERROR(options.event_types.Declare(declared));
  options.needs_events = !declared.empty();
  return options;
}

absl::Status SendRow(const EdgeArguments& arguments, EdgeListReader& reader, const EdgeRow& row,
                     BatchSender& sender) {
  if (row.is_node) {
    v1::Mutation mutation;
    if (row.attributes != nullptr) {
      FillNode({std::string(row.source), *row.attributes}, *mutation.mutable_set_attributes());
    } else {
      (row.is_hidden ? mutation.mutable_hide_node() : mutation.mutable_add_node())
          ->assign(row.source);
    }
    return arguments.removes ? absl::OkStatus() : sender.Add(std::move(mutation));
  }
  std::optional<int64_t> time = row.value.stamp.time();
  if (!reader.layout().time) time.reset();
  const auto send = [&](float weight, std::string_view event) {
    return sender.Add(arguments.MakeMutation(row.source, row.target, weight, time, event));
  };
  const float weight = arguments.given.has_weight() ? arguments.given.weight() : row.value.weight;
  const std::vector<std::string_view> events =
      reader.event_types().NamesOf(row.value.stamp.events());
  if (!reader.layout().exported) return send(weight, events.empty() ? "" : events[0]);
  // An export's weight is final, so its events go first, with next to none.
  for (const std::string_view event : events)
    SG_RETURN_IF_ERROR(send(std::numeric_limits<float>::min(), event));
  return send(weight, "");
}

// Checks the rows of the file or the pipe, and sends them unless `sender` is null.
absl::Status ReadEdgeFile(const Session& session, const EdgeArguments& arguments,
                          const KeyRules& check, BatchSender* sender) {
  SG_ASSIGN_OR_RETURN(const EdgeListOptions options, FileOptions(arguments, check.graph));
  SG_ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(arguments.pairs.first, options.encoding));
  // With a request id, a second run must make the same batches, so a pause does not end one.
  std::function<absl::Status()> on_idle;
  if (sender != nullptr && arguments.target.request_id.empty())
    on_idle = [&] { return sender->Flush(); };
  SG_ASSIGN_OR_RETURN(EdgeListReader reader,
                      EdgeListReader::OpenPairs(lines, options, std::move(on_idle)));
  const EdgeLayout& layout = reader.layout();
  if (sender != nullptr) {
    // These are printed now, and not in the summary, since a pipe may run for days.
    absl::FPrintF(stderr, "Reading %s\n", Describe(layout));
    for (const std::string& note : layout.notes) absl::FPrintF(stderr, "Note: %s\n", note);
    reader.OnSkip([](const std::string& example) {
      absl::FPrintF(stderr, "Skipped %s\n", Printable(example));
    });
    v1::ConfigureGraphRequest declared = arguments.declared;
    if (layout.exported && layout.time && !options.needs_events)
      FillEventTypes(layout.exported->event_types, *declared.mutable_event_types());
    SG_RETURN_IF_ERROR(DeclareEvents(session, arguments.target.graph, declared));
  }

  std::optional<NumberingCheck> numbering;
  if (check.check_numbering && !arguments.removes && !layout.DeclaresNumbering())
    numbering.emplace();
  ProgressBar progress("row");
  SG_RETURN_IF_ERROR(reader.ReadAll([&](const EdgeRow& row) {
    for (const std::string_view key : {row.source, row.target}) {
      if (const absl::Status status = check(key); !status.ok()) return WithReason(kBadKey, status);
    }
    if (numbering && !row.is_node) numbering->AddEdge(row.source, row.target, row.value.weight);
    if (sender == nullptr) return absl::OkStatus();
    progress.Update(sender->applied(), lines.fraction_read());
    return SendRow(arguments, reader, row, *sender);
  }));
  if (sender != nullptr) sender->SetSkipped(reader.skipped().by_cause);
  return numbering ? lines.Locate(0, numbering->Check()) : absl::OkStatus();
}

absl::Status SendFile(const Session& session, const EdgeArguments& arguments, const KeyRules& check,
                      BatchSender& sender) {
  const std::string& path = arguments.pairs.first;
  // A file can be read twice, so a bad row anywhere in it stops the command before any write.
  if (std::error_code unknown; path != "-" && std::filesystem::is_regular_file(path, unknown))
    SG_RETURN_IF_ERROR(ReadEdgeFile(session, arguments, check, nullptr));
  return ReadEdgeFile(session, arguments, check, &sender);
}

absl::Status WriteEdges(const Session& session, const EdgeArguments& arguments) {
  const auto& [removes, relative, target, pairs, given, declared] = arguments;
  if (removes && given.has_weight() && (!relative || given.weight() < 0)) {
    return InvalidArgument("here --weight is how much --decrement takes off, and at least 0");
  }
  SG_ASSIGN_OR_RETURN(const KeyRules check,
                      KeyRules::For(session.client, target.graph, pairs.file.kinds));
  BatchSender sender(session, target.graph, target.request_id);
  if (check.allow_keys_without_kind) sender.AllowKeysWithoutKind();
  if (!pairs.second) return sender.Finish(SendFile(session, arguments, check, sender));

  SG_ASSIGN_OR_RETURN(const auto keys, pairs.Keys());
  for (const std::string& key : keys) SG_RETURN_IF_ERROR(check(key));
  if (removes) SG_RETURN_IF_ERROR(CheckKnown(session.client, target, keys));
  std::optional<int64_t> time;
  if (!pairs.file.time.empty()) {
    SG_ASSIGN_OR_RETURN(time, ParseOneTime(pairs.file.time, pairs.file.dates));
  }
  SG_RETURN_IF_ERROR(DeclareEvents(session, target.graph, declared));
  return sender.Finish(sender.Add(arguments.MakeMutation(
      keys[0], keys[1], given.has_weight() ? given.weight() : 1, time, pairs.file.event)));
}

void DeclareEdgeWrite(CLI::App& command, EdgeArguments& arguments, const char* relative_flag,
                      const char* relative_help) {
  arguments.target.AddTo(command);
  arguments.pairs.AddTo(command);
  AddField(command, "--weight", arguments.given, &v1::Mutation::Edge::set_weight,
           "For every edge [1, or the file's]");
  command.add_flag(relative_flag, arguments.relative, relative_help);
  command.add_flag("--unweighted", arguments.pairs.file.unweighted, "Ignore the file's weights");
}

}  // namespace

Action DeclareAdd(CLI::App& command) {
  const auto arguments = std::make_shared<EdgeArguments>();
  DeclareEdgeWrite(command, *arguments, "--increment",
                   "Add to an edge's weight instead of setting it");
  AddLogOptions(command, arguments->pairs.file,
                "When it happened [now]; for a file, the column of times, or none",
                "What happened; for a file, the column of event types");
  AddEventWeights(command, *arguments->declared.mutable_event_types());
  return [arguments](const Session& session) { return WriteEdges(session, *arguments); };
}

Action DeclareRemove(CLI::App& command) {
  const auto arguments = std::make_shared<EdgeArguments>();
  arguments->removes = true;
  DeclareEdgeWrite(command, *arguments, "--decrement",
                   "Take off the weight, and remove the edge only if none is left");
  command.add_flag("--skip-bad-rows", arguments->pairs.file.skip_bad_rows,
                   "Pass over the rows that cannot be read, and count them");
  return [arguments](const Session& session) { return WriteEdges(session, *arguments); };
}

}  // namespace snapgraph::cli
