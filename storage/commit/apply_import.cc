#include "storage/commit/apply_import.h"

#include <deque>
#include <memory>
#include <string>
#include <utility>

#include "base/text.h"
#include "storage/commit/apply_configure.h"
#include "storage/commit/edge_change.h"
#include "storage/rows/reader.h"

namespace snapgraph {
namespace {

using ImportEntry = records::LogEntry::Import;

constexpr uint64_t kKeptKeyBytes = 300;  // With its binding and its index entry.

// A graph without hidden nodes is not read, so it may be damaged.
absl::Status ReadHiddenKeys(Transaction& transaction, std::deque<std::string>& keys) {
  const Revision& old = *transaction.base().revision;
  if (old.record.hidden == 0 && !old.record.is_stale) return absl::OkStatus();
  SG_RETURN_IF_ERROR(old.status);
  Reader reader(transaction.base());
  for (NodeId id = 0; id < reader.node_count(); ++id) {
    if (!old.nodes.hidden(id)) continue;
    SG_ASSIGN_OR_RETURN(std::string key, reader.Key(id));
    SG_RETURN_IF_ERROR(transaction.Reserve(kKeptKeyBytes + key.size()));
    keys.push_back(std::move(key));
  }
  return absl::OkStatus();
}

// The old graph's buffers go with it, but their receipts and their changes to columns must not.
absl::Status KeepBufferedValues(Transaction& transaction) {
  const Revision& old = *transaction.base().revision;
  const std::string old_data = GenerationRange(old.record.generation, 0).begin;
  for (const BufferedWrites* writes : {&old.frozen, &old.active}) {
    if (!writes->buffer) continue;
    SG_RETURN_IF_ERROR(
        transaction.Reserve(writes->buffer->bytes() - writes->buffer->edits().bytes()));
    writes->buffer->ForEachLatest(
        [&](Family family, const std::string& key, const WriteBuffer::Value& value) {
          if (family == Family::kReceipts || !key.starts_with(old_data))
            transaction.Put({family, key, value});
        });
  }
  return absl::OkStatus();
}

// The key's text must last as long as the transaction.
absl::StatusOr<NodeId> FindOrAdd(std::string_view key, NodeEditor& nodes) {
  SG_ASSIGN_OR_RETURN(const auto ids, nodes.FindInBase({&key, 1}));
  const std::optional<NodeId> id = nodes.Find(key, ids[0]);
  return id ? *id : nodes.Add(key);
}

absl::Status HideKeys(const std::deque<std::string>& keys, Transaction& transaction,
                      Receipt& receipt) {
  const uint64_t before = transaction.next().record.nodes;
  for (const std::string_view key : keys) {
    SG_ASSIGN_OR_RETURN(const NodeId id, FindOrAdd(key, transaction.nodes()));
    transaction.nodes().SetHidden(id, true);
  }
  receipt.nodes_added = transaction.next().record.nodes - before;
  return absl::OkStatus();
}

absl::Status SetAttributes(std::string_view key, const Attributes& attributes,
                           Transaction& transaction) {
  SG_RETURN_IF_ERROR(transaction.Reserve(kKeptKeyBytes + key.size()));
  SG_ASSIGN_OR_RETURN(const NodeId id, FindOrAdd(key, transaction.nodes()));
  SG_RETURN_IF_ERROR(
      transaction.attributes().Apply(id, key, AttributeEditor::Change::kSet, attributes).status());
  return transaction.attributes().EndBatch();
}

// Kinds after the first two, if those stay the same. A log of events does not declare them.
std::vector<std::string> AddedKinds(const GraphRecord& old, const GraphRecord& next) {
  std::vector<std::string> kinds;
  if (old.kinds.size() <= 2 || next.KindNamed(old.kinds[0].name) == 0 ||
      next.KindNamed(old.kinds[1].name) == 0)
    return kinds;
  for (const GraphRecord::Kind& kind : old.kinds) kinds.push_back(kind.name);
  return kinds;
}

absl::Status KeepAttributes(const Snapshot& old, Transaction& transaction) {
  if (old.record.fields.empty()) return absl::OkStatus();
  SG_RETURN_IF_ERROR(old.revision->status);
  for (const Field& field : old.record.fields)
    SG_RETURN_IF_ERROR(transaction.attributes().AddField(field.name, field.type));
  for (NodeId id = 0; id < old.nodes.size(); ++id) {
    const Attributes attributes = old.revision->attributes.Get(id, old.record.fields);
    if (attributes.empty()) continue;
    SG_ASSIGN_OR_RETURN(transaction.kept_text().emplace_back(), Reader(old).Key(id));
    SG_RETURN_IF_ERROR(SetAttributes(transaction.kept_text().back(), attributes, transaction));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckMayReplace(const records::LogEntry& entry, const Revision* current) {
  const ImportEntry& import = entry.import();
  if (import.if_exists() == ImportEntry::IF_EXISTS_FAIL && current != nullptr) {
    return Error(absl::StatusCode::kAlreadyExists,
                 "a graph named %s already exists; choose another name, or ask to replace it",
                 Quoted(entry.graph()));
  }
  const uint64_t base = import.base_revision();
  const bool is_unchanged = current == nullptr ? base == 0
                                               : current->record.written_revision() <= base &&
                                                     base <= current->record.revision;
  if (import.if_exists() != ImportEntry::IF_EXISTS_REPLACE || is_unchanged) return absl::OkStatus();
  return Error(absl::StatusCode::kAborted,
               "graph %s changed during this import, so it was not replaced; import again, or "
               "force the replace to discard that change",
               Quoted(entry.graph()));
}

absl::StatusOr<Receipt> ApplyImport(const records::LogEntry& entry, const Build& build,
                                    Transaction& transaction) {
  SG_RETURN_IF_ERROR(CheckMayReplace(entry, transaction.revision().get()));
  Receipt receipt{.revision = RevisionFor(entry, transaction)};
  const auto imported = std::make_shared<Revision>(
      Revision{FromMessage(entry.graph(), entry.import().graph()), build.nodes.Fork(),
               build.generation, build.receipts, build.overhead});
  GraphRecord& record = imported->record;
  record.first_revision = record.import_revision = record.structure_revision = receipt.revision;
  if (record.timed) SG_RETURN_IF_ERROR(CheckEventTime(record.latest_time, entry.time()));
  SG_RETURN_IF_ERROR(CheckEventTypes(record));
  GraphSettings settings = record.settings;
  std::optional<Snapshot> replaced;
  if (transaction.has_graph()) {
    const Revision& old = *replaced.emplace(transaction.base()).revision;
    settings = old.record.settings;
    SG_RETURN_IF_ERROR(ReadHiddenKeys(transaction, transaction.kept_text()));
    SG_RETURN_IF_ERROR(KeepBufferedValues(transaction));
    imported->receipts = old.receipts;
    imported->columns = old.columns;
    record.receipt_day = old.record.receipt_day;
    record.first_revision = old.record.first_revision;
    record.feeds = old.record.feeds;
  }
  record.generation = imported->generation->id();
  record.receipt_generation = imported->receipts->id();
  transaction.Rebase(imported);
  if (replaced) SG_RETURN_IF_ERROR(AddKinds(AddedKinds(replaced->record, record), transaction));
  SG_RETURN_IF_ERROR(AdoptSettings(std::move(settings), transaction));
  SG_RETURN_IF_ERROR(HideKeys(transaction.kept_text(), transaction, receipt));
  if (replaced) SG_RETURN_IF_ERROR(KeepAttributes(*replaced, transaction));
  for (const auto& [key, attributes] : build.attributes)
    SG_RETURN_IF_ERROR(SetAttributes(key, attributes, transaction));
  for (const Field& field : build.fields) {
    if (!transaction.next().record.FindField(field.name))
      SG_RETURN_IF_ERROR(transaction.attributes().AddField(field.name, field.type));
  }
  return receipt;
}

}  // namespace snapgraph
