#include "storage/store.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"
#include "storage/commit/receipts.h"
#include "storage/commit/transaction.h"
#include "storage/rows/reader.h"

namespace snapgraph {
namespace {

uint64_t RevisionOf(const std::shared_ptr<const Revision>& graph) {
  return graph ? graph->record.revision : 0;
}

// Whether the import may take the place of `current`, which is null if there is no such graph.
absl::Status CheckMayReplace(const ImportOptions& options,
                             const std::shared_ptr<const Revision>& current) {
  if (options.dry_run) return absl::OkStatus();
  if (options.if_exists == IfExists::kFail && current) {
    return Error(absl::StatusCode::kAlreadyExists,
                 "a graph named %s already exists; choose another name, or ask to replace it",
                 Quoted(options.name));
  }
  if (options.if_exists == IfExists::kReplace && RevisionOf(current) != options.base_revision) {
    return Error(absl::StatusCode::kAborted,
                 "graph %s changed during this import, so it was not replaced; import again, or "
                 "force the replace to discard that change",
                 Quoted(options.name));
  }
  return absl::OkStatus();
}

bool HaveSameKinds(const GraphRecord& first, const GraphRecord& second) {
  return std::ranges::is_permutation(first.kinds, second.kinds, {}, &GraphRecord::Kind::name,
                                     &GraphRecord::Kind::name);
}

// Lock the graph first. A graph without hidden nodes is not read, so it may be damaged.
absl::StatusOr<std::vector<std::string>> HiddenKeys(const Catalog& catalog,
                                                    const GraphRecord& record) {
  std::vector<std::string> keys;
  if (record.hidden == 0) return keys;
  SG_ASSIGN_OR_RETURN(const auto snapshot, catalog.Pin(record.name));
  Reader reader(*snapshot);
  for (NodeId id = 0; id < reader.node_count(); ++id) {
    if (!snapshot->nodes.hidden(id)) continue;
    SG_ASSIGN_OR_RETURN(keys.emplace_back(), reader.Key(id));
  }
  return keys;
}

GraphRecord NewRecord(const ImportOptions& options, GenerationId generation) {
  GraphRecord record;
  record.name = options.name;
  record.generation = generation;
  record.directed = options.directed;
  record.scale = options.scale;
  for (const std::string& kind : options.kinds) {
    if (record.KindNamed(kind) == 0) record.kinds.push_back({kind, 0});
  }
  return record;
}

}  // namespace

Store::Store(const StoreOptions& options, std::unique_ptr<Database> database)
    : options_(options),
      database_(std::move(database)),
      row_cache_(options.cache_bytes / 32 * 27),
      id_cache_(options.cache_bytes / 32),
      generations_(*database_),
      catalog_(*database_, row_cache_, id_cache_) {}

absl::StatusOr<std::unique_ptr<Store>> Store::Open(const StoreOptions& options) {
  const std::filesystem::path folder = options.directory / kDatabaseFolder;
  const ReadSettings reads{options.cache_bytes / 32 * 4, options.direct_reads};
  SG_ASSIGN_OR_RETURN(auto database, options.read_only
                                         ? Database::OpenReadOnly(folder, kStoreFormat, reads)
                                         : Database::Open(folder, kStoreFormat, reads));
  return Open(options, std::move(database));
}

absl::StatusOr<std::unique_ptr<Store>> Store::Open(const StoreOptions& options,
                                                   std::unique_ptr<Database> database) {
  std::unique_ptr<Store> store(new Store(options, std::move(database)));
  SG_RETURN_IF_ERROR(store->catalog_.Load(store->generations_));
  SG_RETURN_IF_ERROR(store->columns_.Load());
  SG_RETURN_IF_ERROR(store->generations_.Start());
  return store;
}

absl::StatusOr<std::unique_ptr<Store::Import>> Store::BeginImport(ImportOptions options) {
  const Catalog::GraphWriteLock turn(catalog_, options.name);
  const std::shared_ptr<const Revision> current = catalog_.Find(options.name);
  if (!options.base_revision) options.base_revision = RevisionOf(current);
  SG_RETURN_IF_ERROR(CheckMayReplace(options, current));
  SG_RETURN_IF_ERROR(database_->CheckSpace());
  MemoryReservation memory(options_.memory);
  SG_RETURN_IF_ERROR(memory.GrowTo(GraphBuilder::Memory(options_.sort_bytes, 0)));
  SG_ASSIGN_OR_RETURN(auto generation, generations_.Create());
  return std::unique_ptr<Import>(
      new Import(*this, std::move(options), std::move(generation), std::move(memory)));
}

Store::Import::Import(Store& store, ImportOptions options, std::shared_ptr<Generation> generation,
                      MemoryReservation memory)
    : store_(store),
      options_(std::move(options)),
      view_(store.database_->Latest()),
      generation_(std::move(generation)),
      memory_(std::move(memory)),
      builder_(*store.database_, NewRecord(options_, generation_->id()), options_.duplicates,
               store.options_.sort_bytes) {}

absl::Status Store::Import::Add(std::span<const KeyedEdge> edges) {
  SG_RETURN_IF_ERROR(store_.database_->CheckSpace());
  SG_RETURN_IF_ERROR(ReserveMemory(2 * edges.size()));
  SG_RETURN_IF_ERROR(builder_.Add(edges));
  return CheckNodes();
}

absl::Status Store::Import::AddNodes(std::span<const KeyedNode> nodes) {
  SG_RETURN_IF_ERROR(store_.database_->CheckSpace());
  SG_RETURN_IF_ERROR(ReserveMemory(nodes.size()));
  SG_RETURN_IF_ERROR(builder_.AddNodes(nodes));
  return CheckNodes();
}

absl::Status Store::Import::ReserveMemory(uint64_t new_nodes) {
  return memory_.GrowTo(
      GraphBuilder::Memory(store_.options_.sort_bytes, builder_.nodes() + new_nodes));
}

absl::Status Store::Import::CheckNodes() const {
  if (builder_.nodes() <= store_.options_.max_import_nodes) return absl::OkStatus();
  return Error(absl::StatusCode::kResourceExhausted,
               "the graph has over %d nodes, the server's --max-import-nodes; give the server more "
               "memory, or raise that",
               store_.options_.max_import_nodes);
}

absl::StatusOr<ImportResult> Store::Import::Commit(const Cancellation& cancellation) {
  SG_ASSIGN_OR_RETURN(GraphBuilder::Result built, builder_.Finish(cancellation));
  SG_RETURN_IF_ERROR(store_.database_->CheckSpace());
  SG_RETURN_IF_ERROR(cancellation.Check());

  absl::StatusOr<ImportResult> result = SwitchIn(std::move(built), cancellation);
  if (absl::IsDataLoss(result.status()) && store_.catalog_.Find(options_.name)) {
    return Error(absl::StatusCode::kDataLoss,
                 "the hidden nodes or request ids of graph %s cannot be read, so a replace would "
                 "forget them; drop the graph, import it, and hide its nodes again (%s)",
                 Quoted(options_.name), result.status().message());
  }
  return result;
}

// Makes what was built the graph's next revision. The replaced graph's hidden keys are read under
// its lock, so that even a forced replace misses none.
absl::StatusOr<ImportResult> Store::Import::SwitchIn(GraphBuilder::Result built,
                                                     const Cancellation& cancellation) {
  Catalog& catalog = store_.catalog_;
  ReceiptCopier receipts(*store_.database_, generation_->id(), store_.options_.clock());
  if (const auto old = catalog.Find(options_.name); old && !options_.dry_run) {
    SG_RETURN_IF_ERROR(CheckMayReplace(options_, old));
    SG_RETURN_IF_ERROR(receipts.CopyBulk(old->record, cancellation));
  }

  Catalog::GraphWriteLock turn(catalog, options_.name);
  const std::shared_ptr<const Revision> old = catalog.Find(options_.name);
  SG_RETURN_IF_ERROR(CheckMayReplace(options_, old));
  std::vector<std::string> hidden;
  if (old && options_.if_exists != IfExists::kFail) {
    SG_ASSIGN_OR_RETURN(hidden, HiddenKeys(catalog, old->record));
  }
  Batch hide;
  for (const std::string& key : hidden) hide.mutations.push_back({Mutation::Type::kHideNode, key});

  SG_ASSIGN_OR_RETURN(const uint64_t last_revision, catalog.LastRevision(options_.name));
  built.record.revision = catalog.RevisionAfter(last_revision) - 1;  // The transaction adds one.
  const Snapshot imported{store_.database_->Latest(),
                          std::make_shared<const Revision>(Revision{
                              std::move(built.record), std::move(built.nodes), generation_}),
                          store_.row_cache_, store_.id_cache_};
  Transaction transaction(imported, store_.options_.memory);
  SG_ASSIGN_OR_RETURN(const Receipt hiding, transaction.Apply(hide));
  std::vector<Database::Change> changes;
  SG_ASSIGN_OR_RETURN(const std::shared_ptr<const Revision> next, transaction.Finish(changes));
  ImportResult result{next->record, built.counts};
  if (old && !HaveSameKinds(old->record, next->record))
    result.hidden_of_other_kinds = hiding.nodes_added;
  if (options_.dry_run) {
    result.record.revision = 0;
    return result;
  }
  if (old) SG_RETURN_IF_ERROR(receipts.Finish(old->record, changes));
  SG_RETURN_IF_ERROR(turn.Commit(next, std::move(changes)));
  return result;
}

std::vector<absl::StatusOr<Receipt>> Store::Write(std::string_view name,
                                                  std::span<const Batch* const> batches) {
  std::vector<absl::StatusOr<Receipt>> outcomes(batches.size());
  Catalog::GraphWriteLock turn(catalog_, name);
  for (size_t done = 0; done < batches.size();) {
    done += CommitPrefix(turn, batches.subspan(done), std::span(outcomes).subspan(done));
  }
  return outcomes;
}

// Settles at least one batch, and returns how many. A batch that fails halfway spoils the
// transaction, so those before it are then committed without it.
size_t Store::CommitPrefix(Catalog::GraphWriteLock& turn, std::span<const Batch* const> batches,
                           std::span<absl::StatusOr<Receipt>> outcomes) {
  const auto fail_all = [&](const absl::Status& status) {
    std::ranges::fill(outcomes, status);
    return outcomes.size();
  };
  const absl::StatusOr<std::shared_ptr<const Snapshot>> base = Pin(turn.name());
  if (!base.ok()) return fail_all(base.status());
  if (const absl::Status space = database_->CheckSpace(); !space.ok()) return fail_all(space);

  Transaction transaction(**base, options_.memory);
  Receipts receipts(**base, options_.clock());
  bool any_applied = false;
  for (size_t i = 0; i < batches.size(); ++i) {
    const absl::StatusOr<std::optional<Receipt>> earlier = receipts.Find(*batches[i]);
    if (!earlier.ok()) {
      outcomes[i] = earlier.status();
    } else if (earlier->has_value()) {
      outcomes[i] = **earlier;
    } else if (outcomes[i] = transaction.Apply(*batches[i]); outcomes[i].ok()) {
      receipts.Add(*batches[i], *outcomes[i]);
      any_applied = true;
    } else {
      return any_applied ? CommitPrefix(turn, batches.first(i), outcomes.first(i)) : i + 1;
    }
  }
  if (!any_applied) return batches.size();

  std::vector<Database::Change> changes;
  receipts.Finish(changes);
  absl::StatusOr<std::shared_ptr<const Revision>> next = transaction.Finish(changes);
  const absl::Status status =
      next.ok() ? columns_.CommitRemovals(turn, *std::move(next), std::move(changes),
                                          transaction.removed())
                : next.status();
  return status.ok() ? batches.size() : fail_all(status);
}

absl::Status Store::Purge(std::string_view name, const Cancellation& cancellation) {
  std::set<GenerationId> in_use;
  const auto note_columns = [&] {
    for (const auto& column : columns_.List(name)) in_use.insert(column->generation->id());
  };
  {
    const Catalog::GraphWriteLock turn(catalog_, name);
    SG_ASSIGN_OR_RETURN(const uint64_t last_revision, catalog_.LastRevision(name));
    if (last_revision == 0) return NoSuchGraph(name);
    if (const auto current = catalog_.Find(name)) in_use.insert(current->record.generation);
    note_columns();
  }
  SG_RETURN_IF_ERROR(database_->AwaitOlderViews(cancellation));
  note_columns();  // Some may have been half written.
  SG_RETURN_IF_ERROR(columns_.DeleteStrays(name, cancellation));
  SG_ASSIGN_OR_RETURN(std::vector<KeyRange> ranges, generations_.EraseUnused());
  for (const GenerationId id : in_use) ranges.push_back(GenerationRange(id, id + 1));
  return database_->Scrub(ranges, cancellation);
}

absl::StatusOr<GraphRecord> Store::Drop(std::string_view name) {
  Catalog::GraphWriteLock turn(catalog_, name);
  const std::shared_ptr<const Revision> old = catalog_.Find(name);
  if (!old) return NoSuchGraph(name);
  SG_ASSIGN_OR_RETURN(std::vector<Database::Change> deletions, signature_history_.Deletions(name));
  SG_RETURN_IF_ERROR(columns_.CommitDrop(turn, std::move(deletions)));
  return old->record;
}

}  // namespace snapgraph
