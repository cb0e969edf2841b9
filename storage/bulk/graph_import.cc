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
  const Catalog::GraphWriteLock lock(environment.catalog, options.name);
  const std::shared_ptr<const Revision> current = environment.catalog.Find(options.name);
  if (!options.base_revision) options.base_revision = current ? current->record.revision : 0;
  SG_RETURN_IF_ERROR(
      CheckMayReplace(NewImportEntry(environment.committer, options), current.get()));
  SG_RETURN_IF_ERROR(environment.database.CheckSpace());
  Build build;
  SG_ASSIGN_OR_RETURN(build.generation, environment.generations.Create(&build.receipts));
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
  StagedEntry staged{NewImportEntry(environment_.committer, options_), std::move(build_)};
  staged.build.nodes = std::move(built.nodes);
  *staged.entry.mutable_import()->mutable_graph() = ToMessage(built.record);
  staged.entry.mutable_import()->mutable_graph()->clear_generation();
  return staged;
}

absl::StatusOr<ImportResult> GraphImport::Commit(const Cancellation& cancellation) {
  SG_ASSIGN_OR_RETURN(StagedEntry staged, Stage(cancellation));
  ImportResult result{FromMessage(options_.name, staged.entry.import().graph()), counts_};
  if (options_.dry_run && options_.if_exists == IfExists::kFail) return result;

  const Catalog::GraphWriteLock lock(environment_.catalog, options_.name);
  const std::shared_ptr<const Revision> old = environment_.catalog.Find(options_.name);
  const absl::StatusOr<Receipt> receipt =
      options_.dry_run
          ? environment_.committer.Try(lock, staged.entry, &staged.build, result.record)
          : environment_.committer.CommitOne(lock, staged.entry, &staged.build);
  if (absl::IsDataLoss(receipt.status()) && old) {
    return Error(absl::StatusCode::kDataLoss,
                 "the hidden nodes, attributes or request ids of graph %s cannot be read, so a "
                 "replace would forget them; drop the graph, import it, and set those again (%s)",
                 Quoted(options_.name), receipt.status().message());
  }
  SG_RETURN_IF_ERROR(receipt.status());
  if (options_.dry_run) {
    result.record.revision = result.record.structure_revision = 0;
  } else {
    result.record = environment_.catalog.Find(options_.name)->record;
  }
  if (old && !HaveSameKinds(old->record, result.record))
    result.hidden_of_other_kinds = receipt->nodes_added;
  return result;
}

}  // namespace snapgraph
