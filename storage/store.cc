#include "storage/store.h"

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "base/log.h"
#include "storage/buffer/write_back.h"
#include "storage/commit/recovery.h"
#include "storage/kv/bytes.h"
#include "storage/local/lineage.h"
#include "storage/migration/formats.h"
#include "storage/rows/cache_refill.h"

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

void Store::RefillCache(const Cancellation& cancellation) const {
  snapgraph::RefillCache(catalog_, row_cache_, cancellation);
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
  std::vector<absl::StatusOr<Receipt>> outcomes = committer_.SubmitBatches(entries);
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

absl::StatusOr<GraphRecord> Store::Configure(std::string_view name,
                                             const records::LogEntry::Configure& change) {
  StagedEntry staged{committer_.NewEntry(name)};
  *staged.entry.mutable_configure() = change;
  SG_ASSIGN_OR_RETURN(const Committed done,
                      committer_.Submit(staged, [&] { return database_->CheckSpace(); }));
  return *done.after;
}

absl::Status Store::KeepSignature(std::string_view graph, std::string_view topic,
                                  const SignatureHistory::Item& item) {
  if (committer_.shared_log() == nullptr) return signature_history_.Put(graph, topic, item);
  records::LogRecord::KeepSignature message;
  message.mutable_graph()->assign(graph);
  message.mutable_topic()->assign(topic);
  message.set_revision(item.revision);
  *message.mutable_signature() = item.signature;
  return committer_.shared_log()->KeepSignature(std::move(message));
}

absl::StatusOr<records::Founding> Store::DescribeForFounding() {
  std::string contents;
  uint64_t base = generations_.end();
  for (const GraphRecord& graph : List("", std::numeric_limits<size_t>::max())) {
    AppendText(graph.name, contents);
    AppendText(EncodeRecord(graph), contents);
    base = std::max(base, graph.position / kEntriesPerRecord);
  }
  SG_RETURN_IF_ERROR(
      database_->Latest()->Scan(Family::kCatalog, PrefixRange(kDroppedPrefix),
                                [&](std::string_view key, std::string_view value) {
                                  records::DroppedGraph dropped;
                                  if (!ParseRecord(value, dropped))
                                    return Damaged("a catalog entry does not decode");
                                  contents.append(key).append(value);
                                  base = std::max(base, dropped.position() / kEntriesPerRecord);
                                  return absl::OkStatus();
                                }));
  SG_ASSIGN_OR_RETURN(const std::vector<JobRecord> jobs, job_log_.Load());
  SG_ASSIGN_OR_RETURN(const uint64_t identity, IdentityOf(*database_));
  SG_ASSIGN_OR_RETURN(const uint64_t floor, ReadRevisionFloor(*database_));

  records::Founding founding;
  founding.set_fingerprint(contents.empty() ? 0 : KeyDigest::Of(contents, identity).low);
  founding.set_identity(identity);
  // Clients may hold positions of a cluster that this store has left, and none is above the floor.
  founding.set_base(std::max({base, floor, jobs.empty() ? 0 : jobs.back().id}));
  founding.set_revision_floor(floor);
  return founding;
}

absl::Status Store::CheckNameWasUsed(std::string_view name) {
  SG_ASSIGN_OR_RETURN(const LogProgress progress, committer_.ProgressOf({catalog_, name}));
  return progress.revision == 0 ? NoSuchGraph(name) : absl::OkStatus();
}

absl::Status Store::Purge(std::string_view name, const Cancellation& cancellation) {
  std::set<GenerationId> in_use;
  const auto note_generations = [&] {
    const std::shared_ptr<const Revision> graph = catalog_.Find(name);
    if (!graph) return;
    in_use.insert(graph->record.generation);
    for (const auto& column : graph->columns) in_use.insert(column->generation->id());
  };
  SG_RETURN_IF_ERROR(CheckNameWasUsed(name));
  note_generations();
  // Columns that were being written may hold removed keys, so their commits must come first.
  SG_RETURN_IF_ERROR(database_->AwaitOlderViews(cancellation));
  note_generations();
  if (catalog_.Find(name)) {
    StagedEntry staged{committer_.NewEntry(name)};
    staged.entry.mutable_purge();
    const absl::StatusOr<Committed> done = committer_.Submit(staged);
    if (!done.ok() && !absl::IsNotFound(done.status())) return done.status();
    if (done.ok()) SG_RETURN_IF_ERROR(TrimLog(*database_, *done->after));
    note_generations();
  }

  SG_ASSIGN_OR_RETURN(std::vector<KeyRange> ranges, generations_.EraseUnused());
  for (const GenerationId id : in_use) ranges.push_back(GenerationRange(id, id + 1));
  return database_->Scrub(ranges, cancellation);
}

absl::StatusOr<GraphRecord> Store::Drop(std::string_view name) {
  StagedEntry staged{committer_.NewEntry(name)};
  staged.entry.mutable_drop();
  const auto skip_unknown_revisions = [&] {
    // The revisions that its unreadable log gave out are unknown.
    if (const auto old = catalog_.Find(name); old && old->record.is_stale)
      staged.entry.set_revision_floor(
          FloorAboveAllRevisions(staged.entry.revision_floor(), options_.clock()));
    return absl::OkStatus();
  };
  SG_ASSIGN_OR_RETURN(const Committed done, committer_.Submit(staged, skip_unknown_revisions));
  return *done.before;
}

}  // namespace snapgraph
