#include "storage/commit/recovery.h"

#include <deque>
#include <string>
#include <utility>

#include "storage/commit/apply.h"
#include "storage/kv/bytes.h"
#include "storage/nodes/node_blocks.h"

namespace snapgraph {
namespace {

absl::Status LoadColumns(const Database::View& view, Generations& generations, Revision& graph) {
  const std::string prefix = ColumnKey(graph.record.name, "");
  return view.Scan(Family::kCatalog, PrefixRange(prefix),
                   [&](std::string_view key, std::string_view value) -> absl::Status {
                     SG_ASSIGN_OR_RETURN(
                         NodeColumn column,
                         NodeColumn::Decode(key.substr(prefix.size()), value, generations));
                     graph.columns.push_back(std::make_shared<const NodeColumn>(std::move(column)));
                     return absl::OkStatus();
                   });
}

// Only entries that were applied are in the log, so each must apply again.
absl::Status ReplayBatches(const Catalog& catalog, const std::deque<records::LogEntry>& entries,
                           uint64_t log_bytes, std::shared_ptr<Revision>& graph) {
  Transaction transaction(catalog, graph, {}, /*memory=*/nullptr);
  for (const records::LogEntry& entry : entries) {
    if (!entry.has_batch()) return WrittenByNewerVersion("an entry in the log");
    const absl::StatusOr<Receipt> receipt = Apply(entry, nullptr, transaction);
    if (absl::IsInvalidArgument(receipt.status()) || (receipt.ok() && receipt->repeated))
      return Damaged("the log does not fit the graph");
    SG_RETURN_IF_ERROR(receipt.status());
  }
  SG_ASSIGN_OR_RETURN(ValueChanges changes, transaction.Finish());
  graph = transaction.revision();
  graph->active.buffer->Add(std::move(changes), graph->record.revision, log_bytes);
  transaction.MarkCommitted();
  return absl::OkStatus();
}

}  // namespace

absl::Status ForEachStoredGraph(const Database::View& view, Generations& generations, IdCache& ids,
                                absl::FunctionRef<absl::Status(std::shared_ptr<Revision>)> visit) {
  return view.Scan(
      Family::kCatalog, PrefixRange(kGraphPrefix),
      [&](std::string_view key, std::string_view value) -> absl::Status {
        auto graph = std::make_shared<Revision>();
        SG_ASSIGN_OR_RETURN(graph->record, DecodeRecord(key.substr(kGraphPrefix.size()), value));
        graph->generation = generations.Adopt(graph->record.generation);
        graph->receipts =
            generations.Adopt(graph->record.receipt_generation, GenerationPart::kReceipts);
        SG_RETURN_IF_ERROR(LoadColumns(view, generations, *graph));
        // A replay looks up many keys, which is much faster with hints.
        const auto logged = view.First(
            Family::kLog, LogRange(graph->record.generation, graph->record.position + 1));
        absl::StatusOr<NodeTable> nodes =
            LoadNodeTable(view, graph->record, logged.ok() && logged->has_value() ? &ids : nullptr);
        graph->status = nodes.status();
        if (nodes.ok()) {
          graph->nodes = *std::move(nodes);
          graph->status = LoadAttributes(view, *graph);
        }
        return visit(std::move(graph));
      });
}

std::shared_ptr<Revision> ReplayLog(const Catalog& catalog, std::shared_ptr<Revision> stored) {
  constexpr uint64_t kGroupBytes = uint64_t{4} << 20;
  std::shared_ptr<Revision> graph = stored;
  std::deque<records::LogEntry> group;
  uint64_t bytes = 0;
  const auto replay_group = [&] {
    return ReplayBatches(catalog, std::exchange(group, {}), std::exchange(bytes, 0), graph);
  };
  absl::Status status = catalog.SnapshotOf(stored)->view->Scan(
      Family::kLog, LogRange(stored->record.generation, stored->record.position + 1),
      [&](std::string_view /*key*/, std::string_view entry) {
        SG_RETURN_IF_ERROR(stored->status);
        if (!ParseRecord(entry, group.emplace_back()))
          return Damaged("an entry in the log does not decode");
        // It passed the check then, and a later version may check more.
        if (group.back().has_batch()) group.back().mutable_batch()->set_requires_kinds(false);
        bytes += LogBytes(entry);
        return bytes < kGroupBytes ? absl::OkStatus() : replay_group();
      });
  if (status.ok() && !group.empty()) status = replay_group();
  if (status.ok()) return graph;
  stored->status = status;
  stored->record.is_stale = true;
  return stored;
}

}  // namespace snapgraph
