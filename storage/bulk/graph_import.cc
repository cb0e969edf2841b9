#include "storage/bulk/graph_import.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "storage/commit/apply_import.h"

namespace snapgraph {
namespace {

constexpr uint64_t kSmallImportBytes = uint64_t{4} << 20;

bool HaveSameKinds(const GraphRecord& first, const GraphRecord& second) {
  return std::ranges::is_permutation(first.kinds, second.kinds, {}, &GraphRecord::Kind::name,
                                     &GraphRecord::Kind::name);
}

GraphRecord NewRecord(const ImportOptions& options, GenerationId generation,
                      const GraphSettings& settings) {
  GraphRecord record{.name = options.name,
                     .generation = generation,
                     .directed = options.directed,
                     .scale = options.scale,
                     .timed = options.timed,
                     .settings = settings};
  for (const std::string& kind : options.kinds) {
    if (record.KindNamed(kind) == 0) record.kinds.push_back({kind, 0});
  }
  return record;
}

records::LogEntry NewImportEntry(const Committer& committer, const ImportOptions& options) {
  using Change = records::LogEntry::Import;
  records::LogEntry entry = committer.NewEntry(options.name);
  Change& change = *entry.mutable_import();
  change.set_base_revision(*options.base_revision);
  if (options.if_exists == IfExists::kReplace) change.set_if_exists(Change::IF_EXISTS_REPLACE);
  if (options.if_exists == IfExists::kForce || options.dry_run)
    change.set_if_exists(Change::IF_EXISTS_FORCE);
  return entry;
}

}  // namespace

absl::StatusOr<std::unique_ptr<GraphImport>> GraphImport::Begin(const Environment& environment,
                                                                ImportOptions options) {
  std::shared_ptr<const Revision> current;
  {
    const Catalog::GraphWriteLock lock(environment.catalog, options.name);
    current = environment.catalog.Find(options.name);
  }
  if (!options.base_revision) options.base_revision = current ? current->record.revision : 0;
  // A repeated call finds its own graph here. It goes on, to get the first attempt's outcome.
  const records::LogEntry entry = NewImportEntry(environment.committer, options);
  const SharedLog* const shared_log = environment.committer.shared_log();
  if (shared_log == nullptr || !shared_log->IsRepeat(entry))
    SG_RETURN_IF_ERROR(CheckMayReplace(entry, current.get()));
  SG_RETURN_IF_ERROR(environment.database.CheckSpace());
  Build build;
  SG_ASSIGN_OR_RETURN(build.generation,
                      environment.committer.NewGeneration(environment.generations, Cancellation(),
                                                          &build.receipts));
  return std::unique_ptr<GraphImport>(
      new GraphImport(environment, std::move(options), std::move(build),
                      current ? current->record.settings : GraphSettings()));
}

GraphImport::GraphImport(const Environment& environment, ImportOptions options, Build build,
                         const GraphSettings& settings)
    : environment_(environment),
      options_(std::move(options)),
      view_(environment.database.Latest()),
      build_(std::move(build)),
      memory_(environment.memory, kSmallImportBytes),
      builder_(environment.database, NewRecord(options_, build_.generation->id(), settings),
               options_.duplicates, environment.sort_bytes) {}

absl::Status GraphImport::Add(std::span<const KeyedEdge> edges) {
  SG_RETURN_IF_ERROR(MakeRoom(edges.size(), 2 * edges.size()));
  SG_RETURN_IF_ERROR(builder_.Add(edges));
  return CheckNodes();
}

absl::Status GraphImport::AddNodes(std::span<const KeyedNode> nodes) {
  SG_RETURN_IF_ERROR(MakeRoom(0, nodes.size()));
  SG_RETURN_IF_ERROR(builder_.AddNodes(nodes));
  return CheckNodes();
}

absl::Status GraphImport::AddAttributes(NodeAttributes node) {
  constexpr uint64_t kValueBytes = 160;
  SG_RETURN_IF_ERROR(AddNodes(std::array{KeyedNode{node.key}}));
  SG_RETURN_IF_ERROR(attribute_memory_.GrowBy(node.key.size() + 2 * SizeOf(node.attributes) +
                                              kValueBytes * (1 + node.attributes.size())));
  build_.attributes.push_back(std::move(node));
  return absl::OkStatus();
}

absl::Status GraphImport::AddField(const Field& field) {
  if (std::ranges::count(build_.fields, field.name, &Field::name) == 0)
    build_.fields.push_back(field);
  return CheckRange("the number of fields", build_.fields.size(), 0, kMaxFields);
}

absl::Status GraphImport::MakeRoom(uint64_t new_edges, uint64_t new_nodes) {
  SG_RETURN_IF_ERROR(environment_.database.CheckSpace());
  return memory_.GrowTo(builder_.Memory(new_edges, new_nodes));
}

absl::Status GraphImport::CheckNodes() const {
  if (builder_.nodes() <= environment_.max_nodes) return absl::OkStatus();
  return Error(absl::StatusCode::kResourceExhausted,
               "the graph has over %d nodes, the server's --max-import-nodes; give the server more "
               "memory, or raise that",
               environment_.max_nodes);
}

absl::StatusOr<StagedEntry> GraphImport::Stage(const Cancellation& cancellation) {
  SG_ASSIGN_OR_RETURN(GraphBuilder::Result built, builder_.Finish(cancellation));
  SG_RETURN_IF_ERROR(environment_.database.CheckSpace());
  SG_RETURN_IF_ERROR(cancellation.Check());
  if (environment_.memory != nullptr) {
    memory_.ShrinkTo(0);
    SG_ASSIGN_OR_RETURN(build_.overhead, environment_.memory->Take(OverheadBytes(built.record),
                                                                   IfBusy::kFail, cancellation));
  }
  counts_ = built.counts;
  build_.nodes = std::move(built.nodes);
  StagedEntry staged{NewImportEntry(environment_.committer, options_),
                     std::make_shared<const Build>(std::move(build_))};
  *staged.entry.mutable_import()->mutable_graph() = ToMessage(built.record);
  staged.entry.mutable_import()->mutable_graph()->clear_generation();
  return staged;
}

absl::StatusOr<Committed> GraphImport::Try(StagedEntry& staged) const {
  const Catalog::GraphWriteLock lock(environment_.catalog, options_.name);
  const std::shared_ptr<const Revision> old = environment_.catalog.Find(options_.name);
  const auto record = std::make_shared<GraphRecord>();
  SG_ASSIGN_OR_RETURN(const Receipt receipt,
                      environment_.committer.Try(lock, staged.entry, staged.build.get(), *record));
  record->revision = record->structure_revision = 0;
  return Committed{receipt, old ? std::make_shared<const GraphRecord>(old->record) : nullptr,
                   record};
}

absl::StatusOr<ImportResult> GraphImport::Commit(const Cancellation& cancellation) {
  SG_ASSIGN_OR_RETURN(StagedEntry staged, Stage(cancellation));
  ImportResult result{FromMessage(options_.name, staged.entry.import().graph()), counts_};
  if (options_.dry_run && options_.if_exists == IfExists::kFail) return result;

  const absl::StatusOr<Committed> done =
      options_.dry_run ? Try(staged)
                       : environment_.committer.Submit(staged, absl::OkStatus, cancellation);
  if (absl::IsDataLoss(done.status()) && environment_.catalog.Find(options_.name)) {
    return Error(absl::StatusCode::kDataLoss,
                 "the hidden nodes, attributes or request ids of graph %s cannot be read, so a "
                 "replace would forget them; drop the graph, import it, and set those again (%s)",
                 Quoted(options_.name), done.status().message());
  }
  SG_RETURN_IF_ERROR(done.status());
  result.record = *done->after;
  if (done->before && !HaveSameKinds(*done->before, result.record))
    result.hidden_of_other_kinds = done->receipt.nodes_added;
  return result;
}

}  // namespace snapgraph
