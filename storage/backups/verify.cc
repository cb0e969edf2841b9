#include "storage/backups/verify.h"

#include <memory>
#include <utility>

#include "base/text.h"
#include "storage/kv/bytes.h"
#include "storage/nodes/node_blocks.h"
#include "storage/rows/stored_rows.h"

namespace snapgraph {
namespace {

absl::Status VerifyRows(const Snapshot& snapshot, Direction direction) {
  const StoredRows rows(snapshot, direction);
  const std::vector<NodeId> cuts = CutIntoPieces(rows, size_t{1} << 20);
  for (size_t i = 1; i < cuts.size(); ++i)
    SG_RETURN_IF_ERROR(rows.Read(cuts[i - 1], cuts[i]).status());
  return absl::OkStatus();
}

absl::Status VerifyIndex(const Snapshot& snapshot) {
  const GenerationId id = snapshot.record.generation;
  uint64_t entries = 0;
  SG_RETURN_IF_ERROR(snapshot.view->Scan(Family::kIndex, GenerationRange(id, id + 1),
                                         [&](std::string_view, std::string_view) {
                                           ++entries;
                                           return absl::OkStatus();
                                         }));
  return entries == snapshot.record.nodes ? absl::OkStatus()
                                          : Damaged("the index disagrees with the nodes");
}

}  // namespace

absl::StatusOr<std::vector<GraphRecord>> VerifyGraphs(Database& database,
                                                      ColumnCheck check_column) {
  // Scans do not use these caches, and the catalog is not loaded: it would hold every graph at
  // once.
  RingCache row_cache(size_t{1} << 16);
  IdCache id_cache(size_t{1} << 10);
  Generations generations(database);
  Catalog catalog(database, row_cache, id_cache);
  NodeColumns columns(database, catalog, generations);
  SG_RETURN_IF_ERROR(columns.Load());

  const auto view = database.Latest();
  const auto verify = [&](const GraphRecord& record) -> absl::Status {
    SG_ASSIGN_OR_RETURN(NodeTable nodes, LoadNodeTable(*view, record));
    const auto snapshot = std::make_shared<const Snapshot>(Snapshot{
        view, std::make_shared<Revision>(Revision{record, std::move(nodes)}), row_cache, id_cache});
    SG_RETURN_IF_ERROR(VerifyRows(*snapshot, Direction::kOut));
    if (record.directed) SG_RETURN_IF_ERROR(VerifyRows(*snapshot, Direction::kIn));
    SG_RETURN_IF_ERROR(VerifyIndex(*snapshot));
    for (const auto& column : columns.List(record.name))
      SG_RETURN_IF_ERROR(check_column({snapshot, column}));
    return absl::OkStatus();
  };
  std::vector<GraphRecord> graphs;
  const auto visit = [&](std::string_view key, std::string_view value) -> absl::Status {
    SG_ASSIGN_OR_RETURN(graphs.emplace_back(),
                        DecodeRecord(key.substr(kGraphPrefix.size()), value));
    const absl::Status status = verify(graphs.back());
    if (status.ok()) return absl::OkStatus();
    return Error(status.code(), "in graph %s, %s", Quoted(graphs.back().name), status.message());
  };
  SG_RETURN_IF_ERROR(view->Scan(Family::kCatalog, PrefixRange(kGraphPrefix), visit));
  return graphs;
}

}  // namespace snapgraph
