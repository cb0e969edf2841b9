#include "storage/store.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/log.h"
#include "storage/buffer/write_back.h"
#include "storage/commit/recovery.h"
#include "storage/local/lineage.h"
#include "storage/migration/formats.h"

namespace snapgraph {
namespace {

// On a small disk, the log and its write-back must fit beside the graphs.
uint64_t BufferLimit(const StoreOptions& options, const Database& database) {
  const uint64_t disk = database.stats().disk_bytes;
  return disk == 0 ? options.buffer_bytes : std::min<uint64_t>(options.buffer_bytes, disk / 32);
}

// Whether the latest time lies well past every edge. The edge that it came from would count 1 at
// each of its ends. To find it anew takes a scan, so a smaller gap is left.
bool HasLostItsLatestEvents(const Revision& graph) {
  const GraphRecord& record = graph.record;
  if (!record.latest_is_removed || record.edges == 0) return false;
  double units = 0;
  for (size_t kind = 0; kind <= record.kinds.size(); ++kind)
    units += graph.nodes.totals(static_cast<KindId>(kind)).heat.units();
  return units * record.heat_per_unit() < 0.99;
}

}  // namespace

Store::Store(const StoreOptions& options, std::unique_ptr<Database> database,
             uint64_t revision_floor)
    : options_(options),
      database_(std::move(database)),
      row_cache_(options.cache_bytes / 32 * 27),
      id_cache_(options.cache_bytes / 32),
      write_back_(*database_, catalog_,
                  database_->read_only() ? 0 : BufferLimit(options, *database_)),
      committer_(*database_, catalog_, write_back_, signature_history_,
                 {options.memory, revision_floor, options.clock}) {}

absl::StatusOr<std::unique_ptr<Store>> Store::Open(const StoreOptions& options) {
  SG_ASSIGN_OR_RETURN(auto database,
                      OpenInCurrentFormat(options.directory / kDatabaseFolder, options.read_only,
                                          {options.cache_bytes / 32 * 4, options.direct_reads}));
  return Open(options, std::move(database));
}

absl::StatusOr<std::unique_ptr<Store>> Store::Open(const StoreOptions& options,
                                                   std::unique_ptr<Database> database) {
  SG_ASSIGN_OR_RETURN(const uint64_t revision_floor, ReadRevisionFloor(*database));
  std::unique_ptr<Store> store(new Store(options, std::move(database), revision_floor));
  SG_RETURN_IF_ERROR(store->Load());
  return store;
}

absl::Status Store::Load() {
  SG_RETURN_IF_ERROR(ForEachStoredGraph(
      *database_->Latest(), generations_, id_cache_, [&](std::shared_ptr<Revision> stored) {
        const std::shared_ptr<Revision> graph = ReplayLog(catalog_, std::move(stored));
        const std::string& name = graph->record.name;
        if (absl::IsFailedPrecondition(graph->status))
          return graph->status;  // A newer version's entry.
        if (!graph->status.ok())
          Log(Severity::kError, "graph_unreadable",
              {{"graph", name}, {"error", graph->status.ToString()}});
        if (options_.memory !=
            nullptr)  // What is stored opens, even with less memory than it was made with.
          graph->overhead =
              options_.memory->Take(OverheadBytes(graph->record), IfBusy::kFail, Cancellation())
                  .value_or(nullptr);
        catalog_.Publish({catalog_, name}, graph);
        write_back_.Track(name, graph.get());
        return absl::OkStatus();
      }));
  SG_RETURN_IF_ERROR(generations_.Start());
  if (!database_->read_only()) write_back_.Start();
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<GraphImport>> Store::BeginImport(ImportOptions options) {
  return GraphImport::Begin({*database_, catalog_, generations_, committer_, options_.memory,
                             options_.sort_bytes, options_.max_import_nodes},
                            std::move(options));
}

std::vector<absl::StatusOr<Receipt>> Store::Write(std::string_view name,
                                                  std::span<const Batch* const> batches) {
  std::vector<records::LogEntry> entries;
  entries.reserve(batches.size());
  for (const Batch* batch : batches)
    EncodeBatch(*batch, *entries.emplace_back(committer_.NewEntry(name)).mutable_batch());
  std::vector<absl::StatusOr<Receipt>> outcomes = Apply(entries);
  SettleLatestTime(name).IgnoreError();  // The writes stand, and the expirer tries again.
  return outcomes;
}

absl::Status Store::SettleLatestTime(std::string_view name) {
  const std::shared_ptr<const Revision> graph = catalog_.Find(name);
  if (!graph || !graph->status.ok() || !HasLostItsLatestEvents(*graph)) return absl::OkStatus();
  records::LogEntry::Configure change;
  change.set_finds_latest_time(true);
  return Configure(name, change).status();
}

std::vector<absl::StatusOr<Receipt>> Store::Apply(std::span<records::LogEntry> entries,
                                                  const Build* build) {
  if (entries.empty()) return {};
  const std::string& name = entries[0].graph();
  if (const absl::Status room =
          entries[0].has_batch() ? write_back_.AwaitRoom(name) : absl::OkStatus();
      !room.ok())
    return std::vector<absl::StatusOr<Receipt>>(entries.size(), room);
  return committer_.Commit({catalog_, name}, entries, build);
}

absl::StatusOr<GraphRecord> Store::Configure(std::string_view name,
                                             const records::LogEntry::Configure& change) {
  records::LogEntry entry = committer_.NewEntry(name);
  *entry.mutable_configure() = change;
  const Catalog::GraphWriteLock lock(catalog_, name);
  SG_RETURN_IF_ERROR(database_->CheckSpace());
  SG_RETURN_IF_ERROR(committer_.CommitOne(lock, entry).status());
  return catalog_.Find(name)->record;
}

absl::Status Store::Purge(std::string_view name, const Cancellation& cancellation) {
  std::set<GenerationId> in_use;
  const auto note_generations = [&] {
    const std::shared_ptr<const Revision> graph = catalog_.Find(name);
    if (!graph) return;
    in_use.insert(graph->record.generation);
    for (const auto& column : graph->columns) in_use.insert(column->generation->id());
  };
  {
    const Catalog::GraphWriteLock lock(catalog_, name);
    SG_ASSIGN_OR_RETURN(const LogProgress progress, committer_.ProgressOf(lock));
    if (progress.revision == 0) return NoSuchGraph(name);
    note_generations();
  }
  // Columns that were being written may hold removed keys, so their commits must come first.
  SG_RETURN_IF_ERROR(database_->AwaitOlderViews(cancellation));
  {
    const Catalog::GraphWriteLock lock(catalog_, name);
    note_generations();
    if (catalog_.Find(name)) {
      records::LogEntry entry = committer_.NewEntry(name);
      entry.mutable_purge();
      SG_RETURN_IF_ERROR(committer_.CommitOne(lock, entry).status());
      SG_RETURN_IF_ERROR(TrimLog(*database_, catalog_.Find(name)->record));
    }
  }
  SG_ASSIGN_OR_RETURN(std::vector<KeyRange> ranges, generations_.EraseUnused());
  for (const GenerationId id : in_use) ranges.push_back(GenerationRange(id, id + 1));
  return database_->Scrub(ranges, cancellation);
}

absl::StatusOr<GraphRecord> Store::Drop(std::string_view name) {
  records::LogEntry entry = committer_.NewEntry(name);
  entry.mutable_drop();
  const Catalog::GraphWriteLock lock(catalog_, name);
  const std::shared_ptr<const Revision> old = catalog_.Find(name);
  // The revisions that its unreadable log gave out are unknown.
  if (old && old->record.is_stale)
    entry.set_revision_floor(FloorAboveAllRevisions(entry.revision_floor(), options_.clock()));
  SG_RETURN_IF_ERROR(committer_.CommitOne(lock, entry).status());
  return old->record;
}

}  // namespace snapgraph
