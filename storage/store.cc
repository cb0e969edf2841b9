#include "storage/store.h"

#include <algorithm>
#include <array>
#include <limits>
#include <set>
#include <utility>

#include "base/log.h"
#include "base/text.h"
#include "storage/bytes.h"
#include "storage/node_blocks.h"

namespace snapgraph {
namespace {

constexpr std::string_view kFormat = "1";

std::string CatalogKey(std::string_view prefix, std::string_view name) {
  return std::string(prefix).append(name);
}

absl::Status NoSuchGraph(std::string_view name) {
  return Error(absl::StatusCode::kNotFound,
               "there is no graph named %s; list the graphs, or import it first", Quoted(name));
}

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
    : sort_bytes_(options.sort_bytes),
      database_(std::move(database)),
      row_cache_(options.cache_bytes / 32 * 27),
      id_cache_(options.cache_bytes / 32),
      janitor_({.name = "janitor"}) {}

absl::StatusOr<std::unique_ptr<Store>> Store::Open(const StoreOptions& options) {
  SG_ASSIGN_OR_RETURN(auto database, Database::Open(options.directory / "rocksdb", kFormat,
                                                    options.cache_bytes / 32 * 4));
  std::unique_ptr<Store> store(new Store(options, std::move(database)));
  SG_RETURN_IF_ERROR(store->Load());
  SG_RETURN_IF_ERROR(store->SweepOrphans());
  return store;
}

absl::Status Store::Load() {
  const auto view = database_->NewView();
  const auto load = [&](std::string_view key, std::string_view value) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const GraphRecord record,
                        DecodeRecord(key.substr(kGraphPrefix.size()), value));
    Entry& entry = graphs_[record.name];
    entry.record = record;
    entry.generation = std::make_shared<Generation>(record.generation, *database_, janitor_);
    entry.generation->set_in_catalog(true);
    next_generation_ = std::max(next_generation_.load(), record.generation + 1);
    if (auto nodes = LoadNodeTable(*view, record); nodes.ok()) {
      entry.snapshot = NewSnapshot(record, *std::move(nodes), entry.generation);
    } else {
      entry.snapshot = nodes.status();
      Log(Severity::kError, "graph_unreadable",
          {{"graph", record.name}, {"error", nodes.status().ToString()}});
    }
    return absl::OkStatus();
  };
  return view->Scan(Family::kCatalog, PrefixRange(kGraphPrefix), load);
}

absl::Status Store::SweepOrphans() {
  std::set<GenerationId> in_use;
  for (const auto& [name, entry] : graphs_) in_use.insert(entry.record.generation);
  GenerationId first = 0;
  for (const GenerationId end : in_use) {
    if (first < end) TryToEraseGenerations(*database_, first, end);
    first = end + 1;
  }
  // These numbers will be given out again, so here a failure matters.
  return EraseGenerations(*database_, first, std::numeric_limits<GenerationId>::max());
}

std::shared_ptr<const Snapshot> Store::NewSnapshot(const GraphRecord& record, NodeTable nodes,
                                                   std::shared_ptr<Generation> generation) {
  return std::make_shared<const Snapshot>(Snapshot{record, std::move(nodes), std::move(generation),
                                                   database_->NewView(), row_cache_, id_cache_});
}

std::optional<Store::Entry> Store::Lookup(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  const auto found = graphs_.find(name);
  return found == graphs_.end() ? std::nullopt : std::optional(found->second);
}

absl::StatusOr<std::shared_ptr<const Snapshot>> Store::Pin(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  const auto found = graphs_.find(name);
  if (found == graphs_.end()) return NoSuchGraph(name);
  return found->second.snapshot;
}

std::vector<GraphRecord> Store::List(std::string_view after, size_t limit) const {
  const std::lock_guard lock(mutex_);
  std::vector<GraphRecord> records;
  for (auto it = graphs_.upper_bound(after); it != graphs_.end() && records.size() < limit; ++it) {
    records.push_back(it->second.record);
  }
  return records;
}

// 0 for a name that was never used. Requires write_mutex_.
absl::StatusOr<uint64_t> Store::LastRevision(std::string_view name) {
  if (const std::optional<Entry> entry = Lookup(name)) return entry->record.revision;
  uint64_t revision = 0;
  const std::string key = CatalogKey(kDroppedPrefix, name);
  SG_RETURN_IF_ERROR(database_->NewView()->Get(Family::kCatalog, {&key, 1},
                                               [&](size_t, std::optional<std::string_view> value) {
                                                 if (value) revision = ByteReader(*value).Varint();
                                                 return absl::OkStatus();
                                               }));
  return revision;
}

absl::StatusOr<std::unique_ptr<Store::Import>> Store::BeginImport(const ImportOptions& options) {
  const std::lock_guard lock(write_mutex_);
  if (options.if_exists == IfExists::kFail && Lookup(options.name)) return NameTaken(options.name);
  SG_ASSIGN_OR_RETURN(const uint64_t revision, LastRevision(options.name));
  return std::unique_ptr<Import>(new Import(*this, options, revision));
}

Store::Import::Import(Store& store, const ImportOptions& options, uint64_t base_revision)
    : store_(store),
      if_exists_(options.if_exists),
      base_revision_(base_revision),
      generation_(
          std::make_shared<Generation>(store.next_generation_++, *store.database_, store.janitor_)),
      builder_(*store.database_, NewRecord(options, generation_->id()), options.duplicates,
               store.sort_bytes_) {}

absl::StatusOr<ImportResult> Store::Import::Commit(const Cancellation& cancellation) {
  SG_ASSIGN_OR_RETURN(GraphBuilder::Result built, builder_.Finish(cancellation));
  SG_RETURN_IF_ERROR(cancellation.Check());
  SG_ASSIGN_OR_RETURN(GraphRecord record,
                      store_.Publish(*this, std::move(built.record), std::move(built.nodes)));
  return ImportResult{std::move(record), built.counts};
}

absl::StatusOr<GraphRecord> Store::Publish(const Import& import, GraphRecord record,
                                           NodeTable nodes) {
  const std::lock_guard write_lock(write_mutex_);
  const std::optional<Entry> old = Lookup(record.name);
  if (old && import.if_exists_ == IfExists::kFail) return NameTaken(record.name);
  SG_ASSIGN_OR_RETURN(const uint64_t last_revision, LastRevision(record.name));
  if (import.if_exists_ == IfExists::kReplace && last_revision != import.base_revision_) {
    return Error(absl::StatusCode::kAborted,
                 "graph %s changed during this import, so it was not replaced; import again, or "
                 "force the replace to discard that change",
                 Quoted(record.name));
  }
  record.revision = last_revision + 1;

  // Even a failed write may be on disk, so from here only the next start may sweep this data.
  import.generation_->set_in_catalog(true);
  SG_RETURN_IF_ERROR(database_->Write(std::array<Database::Change, 2>{
      {{Family::kCatalog, CatalogKey(kGraphPrefix, record.name), EncodeRecord(record)},
       {Family::kCatalog, CatalogKey(kDroppedPrefix, record.name), std::nullopt}}}));
  if (old) old->generation->set_in_catalog(false);

  Entry entry{record, import.generation_,
              NewSnapshot(record, std::move(nodes), import.generation_)};
  const std::lock_guard lock(mutex_);
  graphs_.insert_or_assign(record.name, std::move(entry));
  return record;
}

absl::StatusOr<GraphRecord> Store::Drop(std::string_view name) {
  const std::lock_guard write_lock(write_mutex_);
  const std::optional<Entry> old = Lookup(name);
  if (!old) return NoSuchGraph(name);
  std::string revision;
  AppendVarint(old->record.revision + 1, revision);
  SG_RETURN_IF_ERROR(database_->Write(std::array<Database::Change, 2>{
      {{Family::kCatalog, CatalogKey(kGraphPrefix, name), std::nullopt},
       {Family::kCatalog, CatalogKey(kDroppedPrefix, name), revision}}}));
  old->generation->set_in_catalog(false);

  const std::lock_guard lock(mutex_);
  graphs_.erase(old->record.name);
  return old->record;
}

}  // namespace snapgraph
