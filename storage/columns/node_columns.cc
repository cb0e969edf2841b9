#include "storage/columns/node_columns.h"

#include <algorithm>
#include <utility>

#include "storage/commit/apply_columns.h"
#include "storage/kv/bytes.h"
#include "storage/rows/reader.h"

namespace snapgraph {
namespace {

constexpr size_t kKeysPerCheck = 4096;

// Clears the flags of the keys that the graph lacks.
absl::Status KeepNodes(const Snapshot& snapshot, std::span<const std::string> keys,
                       std::vector<bool>& flags, const Cancellation& cancellation) {
  for (size_t first = 0; first < keys.size(); first += kKeysPerCheck) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    const auto run = keys.subspan(first, std::min(kKeysPerCheck, keys.size() - first));
    SG_ASSIGN_OR_RETURN(const auto ids, Reader(snapshot).FindAll(
                                            std::vector<std::string_view>(run.begin(), run.end())));
    for (size_t i = 0; i < ids.size(); ++i)
      flags[first + i] = flags[first + i] && ids[i].has_value();
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status NodeColumns::Writer::CheckRoom(std::string_view name) const {
  SG_RETURN_IF_ERROR(owner_.database_.CheckSpace());
  const std::shared_ptr<const Revision> graph = owner_.catalog_.Find(graph_);
  return graph ? CheckRoomForColumn(*graph, name) : absl::OkStatus();
}

absl::StatusOr<StagedEntry> NodeColumns::Writer::Stage(std::string_view name, std::string about,
                                                       std::span<const std::string> keys,
                                                       Encoder encode,
                                                       const Cancellation& cancellation) {
  StagedEntry staged{owner_.committer_.NewEntry(graph_)};
  records::LogEntry::PublishColumn& change = *staged.entry.mutable_publish_column();
  change.mutable_name()->assign(name);
  change.set_about(std::move(about));
  change.set_base_revision(revision_);

  // No file may get a key that a purge has finished with. A later purge waits for this snapshot.
  std::shared_ptr<const Snapshot> snapshot;
  has_row_.assign(keys.size(), true);
  {
    const Catalog::GraphWriteLock lock(owner_.catalog_, graph_);
    SG_RETURN_IF_ERROR(CheckNotDropped(staged.entry, owner_.catalog_.Find(graph_).get()));
    SG_RETURN_IF_ERROR(CheckRoom(name));
    SG_RETURN_IF_ERROR(removals_.status());
    SG_ASSIGN_OR_RETURN(snapshot, owner_.catalog_.Pin(graph_));
    removals_at_staging_ = removals_.size();
    for (size_t i = 0; i < keys.size() && removals_at_staging_ > 0; ++i)
      has_row_[i] = !removals_.WasRemoved(keys[i]);
  }
  change.set_checked_revision(snapshot->record.revision);
  SG_RETURN_IF_ERROR(KeepNodes(*snapshot, keys, has_row_, cancellation));

  const auto build = std::make_shared<Build>();
  staged.build = build;
  SG_ASSIGN_OR_RETURN(build->generation,
                      owner_.committer_.NewGeneration(owner_.generations_, cancellation));
  const GenerationId id = build->generation->id();
  std::vector<std::pair<KeyDigest, size_t>> order;
  for (size_t i = 0; i < keys.size(); ++i) {
    if (has_row_[i]) order.emplace_back(KeyDigest::Of(keys[i], id), i);
  }
  std::ranges::sort(order);
  change.set_rows(order.size());
  const auto loader = owner_.database_.NewLoader(Family::kIndex);
  std::string bytes;
  for (size_t written = 0; const auto& [digest, i] : order) {
    if (written++ % kKeysPerCheck == 0) {
      SG_RETURN_IF_ERROR(cancellation.Check());
      SG_RETURN_IF_ERROR(owner_.database_.CheckSpace());
    }
    bytes.clear();
    AppendText(keys[i], bytes);
    encode(i, bytes);
    SG_RETURN_IF_ERROR(loader->Add(IndexKey(id, digest), bytes));
  }
  SG_RETURN_IF_ERROR(loader->Finish());
  return staged;
}

absl::StatusOr<std::shared_ptr<const NodeColumn>> NodeColumns::Writer::Publish(
    std::string_view name, std::string about, std::span<const std::string> keys, Encoder encode,
    const Cancellation& cancellation) {
  const auto view = owner_.database_.Latest();  // Makes a later purge wait for the commit.
  SG_ASSIGN_OR_RETURN(StagedEntry staged,
                      Stage(name, std::move(about), keys, encode, cancellation));
  records::LogEntry::PublishColumn& change = *staged.entry.mutable_publish_column();

  const auto finish = [&]() -> absl::Status {
    SG_RETURN_IF_ERROR(cancellation.Check());
    SG_RETURN_IF_ERROR(owner_.database_.CheckSpace());
    SG_RETURN_IF_ERROR(removals_.status());
    for (size_t i = 0; i < keys.size() && removals_.size() > removals_at_staging_; ++i) {
      if (has_row_[i] && removals_.WasRemoved(keys[i])) change.add_left_out(keys[i]);
    }
    // Only a replace takes nodes away without the watch seeing it.
    const std::shared_ptr<const Revision> current = owner_.catalog_.Find(graph_);
    if (current && current->record.import_revision <= change.checked_revision())
      change.set_checked_revision(current->record.revision);
    if (!current || !required_column_) return absl::OkStatus();
    for (const auto& column : current->columns) {
      if (column->name != name) continue;
      if (column->id == *required_column_) return absl::OkStatus();
      return absl::AbortedError("the model was replaced while this job ran; run it again");
    }
    return absl::NotFoundError("the model was dropped while this job ran");
  };
  SG_ASSIGN_OR_RETURN(const Committed done, owner_.committer_.Submit(staged, finish, cancellation));
  return done.column;
}

absl::StatusOr<NodeColumns::Begun> NodeColumns::Begin(std::string_view graph) {
  const Catalog::GraphWriteLock lock(catalog_, graph);
  if (!catalog_.Find(graph)) return NoSuchGraph(graph);  // Pin() would also take a lease's name.
  Begun begun;
  SG_ASSIGN_OR_RETURN(begun.snapshot, catalog_.Pin(graph));
  begun.writer.reset(new Writer(*this, begun.snapshot->record));
  return begun;
}

absl::StatusOr<ColumnView> NodeColumns::Pin(std::string_view graph, std::string_view name) const {
  SG_ASSIGN_OR_RETURN(const std::shared_ptr<const Snapshot> snapshot, catalog_.Pin(graph));
  return ColumnView{snapshot, snapshot->revision->FindColumn(name)};
}

absl::StatusOr<std::shared_ptr<const NodeColumn>> NodeColumns::Drop(std::string_view graph,
                                                                    std::string_view name) {
  StagedEntry staged{committer_.NewEntry(graph)};
  staged.entry.mutable_drop_column()->mutable_name()->assign(name);
  SG_ASSIGN_OR_RETURN(const Committed done, committer_.Submit(staged));
  return done.column;
}

}  // namespace snapgraph
