#include "storage/commit/catalog.h"

#include <utility>

#include "base/log.h"
#include "base/reason.h"
#include "base/text.h"
#include "storage/kv/bytes.h"
#include "storage/nodes/node_blocks.h"

namespace snapgraph {

absl::Status NoSuchGraph(std::string_view name) {
  return WithReason(
      kNoSuchGraph,
      Error(absl::StatusCode::kNotFound,
            "there is no graph named %s; list the graphs, or import or create it first",
            Quoted(name)));
}

absl::Status Catalog::Load(Generations& generations) {
  const auto view = database_.Latest();
  SG_ASSIGN_OR_RETURN(revision_floor_,
                      ReadNumber(*view, Family::kCatalog, std::string(kRevisionFloorKey)));
  const auto load = [&](std::string_view key, std::string_view value) -> absl::Status {
    const auto revision = std::make_shared<Revision>();
    SG_ASSIGN_OR_RETURN(revision->record, DecodeRecord(key.substr(kGraphPrefix.size()), value));
    const GraphRecord& record = revision->record;
    revision->generation = generations.Adopt(record.generation);
    if (auto nodes = LoadNodeTable(*view, record); nodes.ok()) {
      revision->nodes = *std::move(nodes);
    } else {
      revision->status = nodes.status();
      Log(Severity::kError, "graph_unreadable",
          {{"graph", record.name}, {"error", nodes.status().ToString()}});
    }
    graphs_[record.name].revision = revision;
    return absl::OkStatus();
  };
  return view->Scan(Family::kCatalog, PrefixRange(kGraphPrefix), load);
}

std::shared_ptr<const Revision> Catalog::Find(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  const auto found = graphs_.find(name);
  return found == graphs_.end() ? nullptr : found->second.revision;
}

absl::StatusOr<std::shared_ptr<const Snapshot>> Catalog::Pin(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  const auto found = graphs_.find(name);
  if (found == graphs_.end()) return NoSuchGraph(name);
  const auto& [revision, view] = found->second;
  SG_RETURN_IF_ERROR(revision->status);
  return std::make_shared<const Snapshot>(
      Snapshot{view ? view : database_.Latest(), revision, row_cache_, id_cache_, revision_floor_});
}

std::vector<GraphRecord> Catalog::List(std::string_view after, size_t limit) const {
  const std::lock_guard lock(mutex_);
  std::vector<GraphRecord> records;
  for (auto it = graphs_.upper_bound(after); it != graphs_.end() && records.size() < limit; ++it) {
    records.push_back(it->second.revision->record);
  }
  return records;
}

absl::StatusOr<uint64_t> Catalog::LastRevision(std::string_view name) const {
  if (const auto revision = Find(name)) return revision->record.revision;
  return LastDrop(name);
}

absl::StatusOr<uint64_t> Catalog::LastDrop(std::string_view name) const {
  return ReadNumber(*database_.Latest(), Family::kCatalog, CatalogKey(kDroppedPrefix, name));
}

Catalog::GraphWriteLock::GraphWriteLock(Catalog& catalog, std::string_view name)
    : catalog_(catalog), name_(name) {
  std::unique_lock lock(catalog_.mutex_);
  Line& line = catalog_.lines_[name_];
  const uint64_t ticket = line.tickets++;
  catalog_.turn_ended_.wait(lock, [&] { return line.serving == ticket; });
}

Catalog::GraphWriteLock::~GraphWriteLock() {
  const std::lock_guard lock(catalog_.mutex_);
  Line& line = catalog_.lines_[name_];
  if (++line.serving == line.tickets) catalog_.lines_.erase(name_);
  catalog_.turn_ended_.notify_all();
}

absl::Status Catalog::GraphWriteLock::Commit(std::shared_ptr<const Revision> next,
                                             std::vector<Database::Change> changes) {
  Entry old;  // Its copies keep the last releases, which may be slow, outside the lock.
  std::unique_lock lock(catalog_.mutex_);
  if (const auto found = catalog_.graphs_.find(name_); found != catalog_.graphs_.end()) {
    found->second.view = catalog_.database_.Latest();
    old = found->second;
  }
  lock.unlock();

  changes.push_back({Family::kCatalog, CatalogKey(kGraphPrefix, name_)});
  if (next) {
    changes.back().value = EncodeRecord(next->record);

    // Even a failed write may be on disk, so from here only the next start may sweep this data.
    next->generation->set_in_catalog(true);
  } else {
    changes.push_back({Family::kCatalog, CatalogKey(kDroppedPrefix, name_),
                       EncodeNumber(catalog_.RevisionAfter(old.revision->record.revision))});
  }
  absl::Status status = catalog_.database_.Write(changes);
  if (!status.ok()) next = old.revision;
  if (old.revision && (!next || next->generation != old.revision->generation)) {
    old.revision->generation->set_in_catalog(false);
  }

  const std::lock_guard publishing(catalog_.mutex_);
  if (next) {
    catalog_.graphs_[name_] = {std::move(next), nullptr};
  } else {
    catalog_.graphs_.erase(name_);
  }
  return status;
}

}  // namespace snapgraph
