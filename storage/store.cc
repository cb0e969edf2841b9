#include "storage/store.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"
#include "storage/draft.h"
#include "storage/receipts.h"

namespace snapgraph {
namespace {

absl::Status NameTaken(std::string_view name) {
  return Error(absl::StatusCode::kAlreadyExists,
               "a graph named %s already exists; choose another name, or ask to replace it",
               Quoted(name));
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
  SG_RETURN_IF_ERROR(store->sheets_.Load());
  SG_RETURN_IF_ERROR(store->generations_.Start());
  return store;
}

absl::StatusOr<std::unique_ptr<Store::Import>> Store::BeginImport(const ImportOptions& options) {
  const Catalog::Turn turn(catalog_, options.name);
  if (options.if_exists == IfExists::kFail && !options.dry_run && catalog_.Find(options.name))
    return NameTaken(options.name);
  SG_ASSIGN_OR_RETURN(const uint64_t revision, catalog_.LastRevision(options.name));
  SG_RETURN_IF_ERROR(database_->CheckSpace());
  SG_ASSIGN_OR_RETURN(auto generation, generations_.Create());
  return std::unique_ptr<Import>(new Import(*this, options, revision, std::move(generation)));
}

Store::Import::Import(Store& store, const ImportOptions& options, uint64_t base_revision,
                      std::shared_ptr<Generation> generation)
    : store_(store),
      if_exists_(options.if_exists),
      dry_run_(options.dry_run),
      base_revision_(base_revision),
      view_(store.database_->Latest()),
      generation_(std::move(generation)),
      builder_(*store.database_, NewRecord(options, generation_->id()), options.duplicates,
               store.options_.sort_bytes) {}

absl::Status Store::Import::Add(std::span<const KeyedEdge> edges) {
  SG_RETURN_IF_ERROR(store_.database_->CheckSpace());
  SG_RETURN_IF_ERROR(builder_.Add(edges));
  return CheckNodes();
}

absl::Status Store::Import::AddNodes(std::span<const KeyedNode> nodes) {
  SG_RETURN_IF_ERROR(store_.database_->CheckSpace());
  SG_RETURN_IF_ERROR(builder_.AddNodes(nodes));
  return CheckNodes();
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

  GraphRecord& record = built.record;
  if (dry_run_) return ImportResult{std::move(record), built.counts};
  Catalog& catalog = store_.catalog_;
  Catalog::Turn turn(catalog, record.name);
  if (if_exists_ == IfExists::kFail && catalog.Find(record.name)) return NameTaken(record.name);
  SG_ASSIGN_OR_RETURN(const uint64_t last_revision, catalog.LastRevision(record.name));
  if (if_exists_ == IfExists::kReplace && last_revision != base_revision_) {
    return Error(absl::StatusCode::kAborted,
                 "graph %s changed during this import, so it was not replaced; import again, or "
                 "force the replace to discard that change",
                 Quoted(record.name));
  }
  record.revision = last_revision + 1;
  SG_RETURN_IF_ERROR(turn.Commit(
      std::make_shared<const Revision>(Revision{record, std::move(built.nodes), generation_})));
  return ImportResult{std::move(record), built.counts};
}

std::vector<absl::StatusOr<Receipt>> Store::Write(std::string_view name,
                                                  std::span<const Batch* const> batches) {
  std::vector<absl::StatusOr<Receipt>> outcomes(batches.size());
  Catalog::Turn turn(catalog_, name);
  for (size_t done = 0; done < batches.size();) {
    done += CommitPrefix(turn, batches.subspan(done), std::span(outcomes).subspan(done));
  }
  return outcomes;
}

// Settles at least one batch, and returns how many. A batch that fails halfway spoils the draft, so
// those before it are then committed without it.
size_t Store::CommitPrefix(Catalog::Turn& turn, std::span<const Batch* const> batches,
                           std::span<absl::StatusOr<Receipt>> outcomes) {
  const auto fail_all = [&](const absl::Status& status) {
    std::ranges::fill(outcomes, status);
    return outcomes.size();
  };
  const absl::StatusOr<std::shared_ptr<const Snapshot>> base = Pin(turn.name());
  if (!base.ok()) return fail_all(base.status());
  if (const absl::Status space = database_->CheckSpace(); !space.ok()) return fail_all(space);

  Draft draft(**base);
  Receipts receipts(**base, options_.clock());
  bool any_applied = false;
  for (size_t i = 0; i < batches.size(); ++i) {
    const absl::StatusOr<std::optional<Receipt>> earlier = receipts.Find(*batches[i]);
    if (!earlier.ok()) {
      outcomes[i] = earlier.status();
    } else if (earlier->has_value()) {
      outcomes[i] = **earlier;
    } else if (outcomes[i] = draft.Apply(batches[i]->mutations); outcomes[i].ok()) {
      receipts.Add(*batches[i], *outcomes[i]);
      any_applied = true;
    } else {
      return any_applied ? CommitPrefix(turn, batches.first(i), outcomes.first(i)) : i + 1;
    }
  }
  if (!any_applied) return batches.size();

  std::vector<Database::Change> changes;
  receipts.Finish(changes);
  absl::StatusOr<std::shared_ptr<const Revision>> next = draft.Finish(changes);
  const absl::Status status =
      next.ok()
          ? sheets_.CommitRemovals(turn, *std::move(next), std::move(changes), draft.removed())
          : next.status();
  return status.ok() ? batches.size() : fail_all(status);
}

absl::Status Store::Purge(std::string_view name, const Cancellation& cancellation) {
  std::set<GenerationId> in_use;
  const auto note_sheets = [&] {
    for (const auto& sheet : sheets_.List(name)) in_use.insert(sheet->generation->id());
  };
  {
    const Catalog::Turn turn(catalog_, name);
    SG_ASSIGN_OR_RETURN(const uint64_t last_revision, catalog_.LastRevision(name));
    if (last_revision == 0) return NoSuchGraph(name);
    if (const auto current = catalog_.Find(name)) in_use.insert(current->record.generation);
    note_sheets();
  }
  SG_RETURN_IF_ERROR(database_->AwaitOlderViews(cancellation));
  note_sheets();  // Some may have been half written.
  SG_RETURN_IF_ERROR(sheets_.DeleteStrays(name, cancellation));
  SG_ASSIGN_OR_RETURN(std::vector<KeyRange> ranges, generations_.EraseUnused());
  for (const GenerationId id : in_use) ranges.push_back(GenerationRange(id, id + 1));
  return database_->Scrub(ranges, cancellation);
}

absl::StatusOr<GraphRecord> Store::Drop(std::string_view name) {
  Catalog::Turn turn(catalog_, name);
  const std::shared_ptr<const Revision> old = catalog_.Find(name);
  if (!old) return NoSuchGraph(name);
  SG_ASSIGN_OR_RETURN(std::vector<Database::Change> deletions, archive_.Deletions(name));
  SG_RETURN_IF_ERROR(sheets_.CommitDrop(turn, std::move(deletions)));
  return old->record;
}

}  // namespace snapgraph
