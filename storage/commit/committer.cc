#include "storage/commit/committer.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "base/random_id.h"
#include "storage/buffer/write_back.h"
#include "storage/kv/bytes.h"

namespace snapgraph {
namespace {

using records::LogEntry;

std::vector<Generation*> GenerationsOf(const Revision* revision) {
  if (revision == nullptr) return {};
  std::vector generations = {revision->generation.get(), revision->receipts.get()};
  for (const auto& column : revision->columns) generations.push_back(column->generation.get());
  return generations;
}

std::shared_ptr<const GraphRecord> RecordOf(const Revision* revision) {
  return revision == nullptr ? nullptr : std::make_shared<const GraphRecord>(revision->record);
}

std::shared_ptr<const NodeColumn> ColumnWithoutRows(const Revision* revision,
                                                    std::string_view name) {
  const std::shared_ptr<const NodeColumn> found =
      revision == nullptr ? nullptr : revision->FindColumn(name);
  if (!found) return nullptr;
  const auto column = std::make_shared<NodeColumn>(*found);
  column->generation = nullptr;
  return column;
}

absl::StatusOr<Receipt> ApplyNext(LogEntry& entry, const Build* build, Transaction& transaction) {
  if (entry.position() == 0) entry.set_position(transaction.progress().position + 1);
  return Apply(entry, build, transaction);
}

}  // namespace

LogEntry Committer::NewEntry(std::string_view graph) const {
  LogEntry entry;
  entry.mutable_graph()->assign(graph);
  entry.set_id(RandomId());
  entry.set_time(
      std::chrono::floor<std::chrono::milliseconds>(options_.clock().time_since_epoch()).count());
  entry.set_revision_floor(shared_log_ == nullptr ? options_.revision_floor
                                                  : shared_log_->revision_floor());
  return entry;
}

absl::StatusOr<LogProgress> Committer::ProgressOf(const Catalog::GraphWriteLock& lock) const {
  if (const auto graph = catalog_.Find(lock.name()))
    return LogProgress{graph->record.revision, graph->record.position};
  SG_ASSIGN_OR_RETURN(
      const std::optional<std::string> bytes,
      ReadValue(*database_.Latest(), Family::kCatalog, CatalogKey(kDroppedPrefix, lock.name())));
  records::DroppedGraph dropped;
  if (bytes && !ParseRecord(*bytes, dropped)) return Damaged("a catalog entry does not decode");
  return LogProgress{dropped.revision(), dropped.position()};
}

absl::StatusOr<bool> Committer::HasPassed(const LogEntry& entry) {
  SG_ASSIGN_OR_RETURN(const LogProgress progress, ProgressOf({catalog_, entry.graph()}));
  return entry.position() <= progress.position;
}

absl::StatusOr<Receipt> Committer::Try(const Catalog::GraphWriteLock& lock, LogEntry& entry,
                                       const Build* build, GraphRecord& record) {
  SG_ASSIGN_OR_RETURN(const LogProgress progress, ProgressOf(lock));
  Transaction transaction(catalog_, catalog_.Find(lock.name()), progress, options_.memory);
  SG_ASSIGN_OR_RETURN(const Receipt receipt, ApplyNext(entry, build, transaction));
  if (transaction.has_graph()) record = transaction.next().record;
  return receipt;
}

absl::StatusOr<std::shared_ptr<Generation>> Committer::NewGeneration(
    Generations& generations, const Cancellation& cancellation,
    std::shared_ptr<Generation>* receipts) {
  if (shared_log_ == nullptr) return generations.Create(receipts);
  SG_ASSIGN_OR_RETURN(const GenerationId id, shared_log_->NewGeneration(cancellation));
  return generations.CreateNumbered(id, receipts);
}

// Every server must apply what is in the shared log, so an entry that would exhaust them has to be
// refused before it goes there.
absl::Status Committer::CheckAffordable(const LogEntry& entry, const Build* build) {
  if (entry.has_drop() || entry.has_drop_column()) return absl::OkStatus();
  SG_RETURN_IF_ERROR(database_.CheckSpace());
  if (entry.has_batch() && !RemovesNodes(entry.batch())) {
    constexpr uint64_t kMutationBytes = 600;
    return MemoryReservation(options_.memory, kSmallCommitBytes)
        .GrowTo(kMutationBytes * entry.batch().types().size() + 4 * entry.batch().keys().size());
  }
  const Catalog::GraphWriteLock lock(catalog_, entry.graph());
  LogEntry trial = entry;
  GraphRecord record;
  const absl::Status status = Try(lock, trial, build, record).status();
  write_back_.Track(lock.name(), catalog_.Find(lock.name()).get());
  return IsLocalFailure(status) ? status : absl::OkStatus();
}

std::vector<absl::StatusOr<Receipt>> Committer::SubmitBatches(std::span<LogEntry> entries) {
  if (entries.empty()) return {};
  if (shared_log_ == nullptr) {
    if (const absl::Status room = write_back_.AwaitRoom(entries[0].graph()); !room.ok())
      return std::vector<absl::StatusOr<Receipt>>(entries.size(), room);
    return Commit({catalog_, entries[0].graph()}, entries, nullptr, Origin::kHere);
  }
  std::vector<absl::StatusOr<Receipt>> outcomes(entries.size(), Receipt());
  std::vector<LogEntry> affordable;
  for (size_t i = 0; i < entries.size(); ++i) {
    if (absl::Status status = CheckAffordable(entries[i], nullptr); status.ok()) {
      affordable.push_back(std::move(entries[i]));
    } else {
      outcomes[i] = std::move(status);
    }
  }
  const std::vector<absl::StatusOr<Receipt>> appended = shared_log_->AppendBatches(affordable);
  for (size_t next = 0; absl::StatusOr<Receipt> & outcome : outcomes) {
    if (outcome.ok()) outcome = appended[next++];
  }
  return outcomes;
}

absl::StatusOr<Committed> Committer::Submit(StagedEntry& staged,
                                            absl::FunctionRef<absl::Status()> finish,
                                            const Cancellation& cancellation) {
  if (shared_log_ == nullptr) {
    const Catalog::GraphWriteLock lock(catalog_, staged.entry.graph());
    SG_RETURN_IF_ERROR(finish());
    return CommitOne(lock, staged.entry, staged.build.get(), Origin::kHere);
  }
  SG_RETURN_IF_ERROR(CheckAffordable(staged.entry, staged.build.get()));
  const auto finish_locked = [&] {
    const Catalog::GraphWriteLock lock(catalog_, staged.entry.graph());
    return finish();
  };
  return shared_log_->Append(staged, finish_locked, cancellation);
}

std::vector<absl::StatusOr<Receipt>> Committer::Follow(std::span<LogEntry> entries,
                                                       const Build* build) {
  if (entries.empty()) return {};
  if (const absl::Status room = write_back_.AwaitRoom(entries[0].graph()); !room.ok())
    return std::vector<absl::StatusOr<Receipt>>(entries.size(), room);
  return Commit({catalog_, entries[0].graph()}, entries, build, Origin::kSharedLog);
}

absl::StatusOr<Committed> Committer::FollowOne(LogEntry& entry, const Build* build) {
  if (entry.has_batch()) SG_RETURN_IF_ERROR(write_back_.AwaitRoom(entry.graph()));
  return CommitOne({catalog_, entry.graph()}, entry, build, Origin::kSharedLog);
}

absl::StatusOr<Committed> Committer::CommitOne(const Catalog::GraphWriteLock& lock, LogEntry& entry,
                                               const Build* build, Origin origin) {
  const std::shared_ptr<const Revision> before = catalog_.Find(lock.name());
  SG_ASSIGN_OR_RETURN(const Receipt receipt,
                      absl::StatusOr<Receipt>(Commit(lock, {&entry, 1}, build, origin)[0]));
  const std::shared_ptr<const Revision> after = catalog_.Find(lock.name());
  Committed committed{receipt, RecordOf(before.get()), RecordOf(after.get())};
  if (entry.has_publish_column())
    committed.column = ColumnWithoutRows(after.get(), entry.publish_column().name());
  if (entry.has_drop_column())
    committed.column = ColumnWithoutRows(before.get(), entry.drop_column().name());
  return committed;
}

std::vector<absl::StatusOr<Receipt>> Committer::Commit(const Catalog::GraphWriteLock& lock,
                                                       std::span<LogEntry> entries,
                                                       const Build* build, Origin origin) {
  std::vector<absl::StatusOr<Receipt>> outcomes(entries.size());
  for (size_t done = 0; done < entries.size();) {
    const auto rest = entries.subspan(done);
    const size_t batches = std::ranges::find_if_not(rest, &LogEntry::has_batch) - rest.begin();
    const size_t count = std::max<size_t>(batches, 1);
    done += CommitPrefix(lock, rest.first(count), build, origin,
                         std::span(outcomes).subspan(done, count));
    // Even a batch that failed may have left edits, and their reversals, in the buffer.
    write_back_.Track(lock.name(), catalog_.Find(lock.name()).get());
    if (origin == Origin::kSharedLog && IsLocalFailure(outcomes[done - 1].status())) {
      std::ranges::fill(std::span(outcomes).subspan(done), outcomes[done - 1].status());
      break;
    }
  }
  return outcomes;
}

// Settles at least one entry, and returns how many.
size_t Committer::CommitPrefix(const Catalog::GraphWriteLock& lock, std::span<LogEntry> entries,
                               const Build* build, Origin origin,
                               std::span<absl::StatusOr<Receipt>> outcomes) {
  const auto fail_all = [&](const absl::Status& status) {
    std::ranges::fill(outcomes, status);
    return outcomes.size();
  };
  const absl::StatusOr<LogProgress> progress = ProgressOf(lock);
  if (!progress.ok()) return fail_all(progress.status());
  std::optional<Transaction> transaction(std::in_place, catalog_, catalog_.Find(lock.name()),
                                         *progress,
                                         origin == Origin::kHere ? options_.memory : nullptr);
  std::vector<const LogEntry*> applied;
  for (size_t i = 0; i < entries.size(); ++i) {
    outcomes[i] = ApplyNext(entries[i], build, *transaction);
    if (outcomes[i].ok() && !outcomes[i]->repeated) applied.push_back(&entries[i]);
    const bool stops = origin == Origin::kSharedLog && IsLocalFailure(outcomes[i].status());
    if (!transaction->is_broken() && !stops) continue;
    transaction.reset();  // Those before this one are applied again, without it.
    return applied.empty() ? i + 1
                           : CommitPrefix(lock, entries.first(i), build, origin, outcomes.first(i));
  }
  if (applied.empty()) return entries.size();

  const absl::Status status = applied[0]->has_batch() ? AppendToLog(applied, *transaction)
                                                      : WriteThrough(lock.name(), *transaction);
  if (!status.ok()) return fail_all(status);
  const std::shared_ptr<const Revision> next = transaction->revision();
  catalog_.Publish(lock, next);
  removal_watches_.Notify(lock.name(), transaction->removed());
  if (next && next->record.receipt_day > 0)
    next->receipts->ForgetReceiptsBefore(next->record.receipt_day - 1);
  return entries.size();
}

absl::Status Committer::AppendToLog(std::span<const LogEntry* const> batches,
                                    Transaction& transaction) {
  SG_RETURN_IF_ERROR(database_.CheckSpace());
  SG_ASSIGN_OR_RETURN(ValueChanges changes, transaction.Finish());
  const Revision& next = transaction.next();
  std::vector<Database::Change> entries;
  uint64_t log_bytes = 0;
  for (const LogEntry* batch : batches) {
    entries.push_back({Family::kLog, LogKey(next.record.generation, batch->position()),
                       batch->SerializeAsString()});
    log_bytes += LogBytes(*entries.back().value);
  }
  SG_RETURN_IF_ERROR(database_.Write(entries));
  next.active.buffer->Add(std::move(changes), next.record.revision, log_bytes);
  if (MemoryReservation memory = transaction.MarkCommitted(); memory.bytes() > kSmallCommitBytes)
    next.active.buffer->Keep(std::move(memory));
  return absl::OkStatus();
}

absl::Status Committer::WriteThrough(const std::string& graph, Transaction& transaction) {
  SG_ASSIGN_OR_RETURN(ValueChanges changes, transaction.Finish());
  const std::shared_ptr<const Revision> old = catalog_.Find(graph);
  const std::shared_ptr<Revision> next = transaction.revision();
  const std::vector<Generation*> kept = GenerationsOf(next.get());
  if (next) {
    SG_ASSIGN_OR_RETURN(const auto write,
                        PrepareWriteBack(database_, transaction.snapshot(), changes));
    // Even a failed write may be on disk, so from here only the next start may erase this data.
    for (Generation* generation : kept) generation->set_in_catalog(true);
    SG_RETURN_IF_ERROR(write->Commit());
    if (next->is_buffered())
      TrimLog(database_, next->record).IgnoreError();  // The next one deletes what is left.
    next->active = next->frozen = {};
  } else {
    SG_ASSIGN_OR_RETURN(std::vector<Database::Change> signatures, signatures_.Deletions(graph));
    std::ranges::move(signatures, std::back_inserter(changes.values));
    SG_RETURN_IF_ERROR(database_.Write(changes.values));
  }
  for (Generation* generation : GenerationsOf(old.get()))
    generation->set_in_catalog(std::ranges::count(kept, generation) > 0);
  return absl::OkStatus();
}

}  // namespace snapgraph
