#include "storage/commit/apply_columns.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/reason.h"
#include "base/text.h"
#include "storage/columns/column_view.h"

namespace snapgraph {
namespace {

void PutColumn(NodeColumn column, Transaction& transaction) {
  Revision& graph = transaction.next();
  transaction.Put({Family::kCatalog, ColumnKey(graph.record.name, column.name), column.Encode()});
  auto place = std::ranges::lower_bound(graph.columns, column.name, {}, &NodeColumn::name);
  if (place == graph.columns.end() || (*place)->name != column.name)
    place = graph.columns.emplace(place);
  *place = std::make_shared<const NodeColumn>(std::move(column));
}

absl::Status DeleteStrays(const NodeColumn& column, Transaction& transaction) {
  constexpr size_t kKeysTogether = 4096;
  constexpr uint64_t kDeletionBytes = 200;
  std::vector<std::string> keys;
  const auto check_keys = [&]() -> absl::Status {
    SG_ASSIGN_OR_RETURN(
        const auto ids,
        transaction.nodes().FindInBase(std::vector<std::string_view>(keys.begin(), keys.end())));
    for (size_t i = 0; i < keys.size(); ++i) {
      if (ids[i]) continue;
      SG_RETURN_IF_ERROR(transaction.Reserve(kDeletionBytes));
      transaction.Put({Family::kIndex, column.RowKey(keys[i])});
    }
    keys.clear();
    return absl::OkStatus();
  };
  SG_RETURN_IF_ERROR(
      ScanColumn(transaction.base(), column, [&](std::string_view key, std::string_view /*row*/) {
        keys.emplace_back(key);
        return keys.size() < kKeysTogether ? absl::OkStatus() : check_keys();
      }));
  return check_keys();
}

}  // namespace

absl::Status CheckNotDropped(const records::LogEntry& entry, const Revision* current) {
  if (current != nullptr &&
      current->record.first_revision <= entry.publish_column().base_revision())
    return absl::OkStatus();
  return Error(absl::StatusCode::kAborted, "graph %s was dropped meanwhile, so nothing was kept",
               Quoted(entry.graph()));
}

absl::Status CheckRoomForColumn(const Revision& graph, std::string_view name) {
  if (graph.FindColumn(name) || graph.columns.size() < kMaxColumns) return absl::OkStatus();
  return WithReason(
      kGraphLimit,
      Error(absl::StatusCode::kResourceExhausted,
            "graph %s has %d models, counting its features as one, which is the limit; drop one",
            Quoted(graph.record.name), kMaxColumns));
}

absl::StatusOr<Receipt> ApplyPublishColumn(const records::LogEntry& entry, const Build& build,
                                           Transaction& transaction) {
  const records::LogEntry::PublishColumn& change = entry.publish_column();
  SG_RETURN_IF_ERROR(CheckRoomForColumn(transaction.next(), change.name()));
  const bool is_checked = change.checked_revision() >= transaction.next().record.structure_revision;
  NodeColumn column{change.name(),
                    change.rows(),
                    entry.id(),
                    entry.time(),
                    is_checked ? change.checked_revision() : 0,
                    change.about(),
                    build.generation};
  for (const std::string& key : change.left_out())
    transaction.Put({Family::kIndex, column.RowKey(key)});
  PutColumn(std::move(column), transaction);
  return Receipt{.revision = RevisionFor(entry, transaction)};
}

absl::StatusOr<Receipt> ApplyDropColumn(const records::LogEntry& entry, Transaction& transaction) {
  const std::string& name = entry.drop_column().name();
  if (std::erase_if(transaction.next().columns,
                    [&](const auto& column) { return column->name == name; }) == 0)
    return Receipt{.revision = transaction.progress().revision, .repeated = true};
  transaction.Put({Family::kCatalog, ColumnKey(entry.graph(), name)});
  return Receipt{.revision = RevisionFor(entry, transaction)};
}

// No reader is served a stray row, so this takes no revision.
absl::StatusOr<Receipt> ApplyPurge(Transaction& transaction) {
  const GraphRecord& record = transaction.base().record;
  for (const auto& column : transaction.base().revision->columns) {
    if (!column->MayHaveStrays(record)) continue;
    SG_RETURN_IF_ERROR(DeleteStrays(*column, transaction));
    NodeColumn checked = *column;
    checked.checked_revision = record.revision;
    PutColumn(std::move(checked), transaction);
  }
  return Receipt{.revision = record.revision};
}

}  // namespace snapgraph
