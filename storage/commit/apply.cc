#include "storage/commit/apply.h"

#include <algorithm>

#include "base/reason.h"
#include "storage/commit/apply_batch.h"
#include "storage/commit/apply_columns.h"
#include "storage/commit/apply_configure.h"
#include "storage/commit/apply_import.h"
#include "storage/kv/bytes.h"

namespace snapgraph {
namespace {

using records::LogEntry;

absl::StatusOr<Receipt> ApplyDrop(const LogEntry& entry, Transaction& transaction) {
  records::DroppedGraph dropped;
  dropped.set_revision(RevisionFor(entry, transaction));
  dropped.set_position(entry.position());
  transaction.Put(
      {Family::kCatalog, CatalogKey(kDroppedPrefix, entry.graph()), dropped.SerializeAsString()});
  transaction.Put({Family::kCatalog, CatalogKey(kGraphPrefix, entry.graph())});
  for (const auto& column : transaction.next().columns)
    transaction.Put({Family::kCatalog, ColumnKey(entry.graph(), column->name)});
  transaction.Rebase(nullptr);
  return Receipt{.revision = dropped.revision()};
}

absl::StatusOr<Receipt> ApplyChange(const LogEntry& entry, const Build* build,
                                    Transaction& transaction) {
  if ((entry.has_import() || entry.has_publish_column()) && build == nullptr)
    return absl::UnavailableError("the data that an entry switches in is not here");
  if (entry.has_import()) return ApplyImport(entry, *build, transaction);
  if (entry.has_publish_column())
    SG_RETURN_IF_ERROR(CheckNotDropped(entry, transaction.revision().get()));
  if (!transaction.has_graph()) return NoSuchGraph(entry.graph());
  if (entry.has_drop()) return ApplyDrop(entry, transaction);
  SG_RETURN_IF_ERROR(transaction.next().status);
  if (entry.has_batch()) return ApplyBatch(entry, transaction);
  if (entry.has_configure()) return ApplyConfigure(entry, transaction);
  if (entry.has_publish_column()) return ApplyPublishColumn(entry, *build, transaction);
  if (entry.has_drop_column()) return ApplyDropColumn(entry, transaction);
  return ApplyPurge(transaction);
}

}  // namespace

bool IsLocalFailure(const absl::Status& status) {
  return !status.ok() && !absl::IsNotFound(status) && !absl::IsAlreadyExists(status) &&
         !absl::IsAborted(status) && !absl::IsInvalidArgument(status) &&
         ReasonOf(status) != kGraphLimit;
}

uint64_t RevisionFor(const LogEntry& entry, const Transaction& transaction) {
  return std::max(transaction.progress().revision, entry.revision_floor()) + 1;
}

absl::StatusOr<Receipt> Apply(const LogEntry& entry, const Build* build, Transaction& transaction) {
  if (entry.change_case() == LogEntry::CHANGE_NOT_SET || HasUnknownFields(entry))
    return WrittenByNewerVersion("an entry in the log");
  if (entry.position() <= transaction.progress().position)
    return Receipt{.revision = transaction.progress().revision, .repeated = true};
  SG_ASSIGN_OR_RETURN(const Receipt receipt, ApplyChange(entry, build, transaction));
  if (!receipt.repeated) transaction.SetProgress({receipt.revision, entry.position()});
  return receipt;
}

}  // namespace snapgraph
