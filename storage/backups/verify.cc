#include "storage/backups/verify.h"

#include <memory>
#include <utility>

#include "base/text.h"
#include "storage/commit/recovery.h"
#include "storage/kv/bytes.h"
#include "storage/nodes/key_index.h"
#include "storage/rows/chunks.h"
#include "storage/rows/stored_rows.h"
#include "storage/rows/timeline_reader.h"

namespace snapgraph {
namespace {

absl::Status VerifyRows(const Snapshot& snapshot, Direction direction) {
  const StoredRows rows(snapshot, direction);
  const std::vector<NodeId> cuts = CutIntoPieces(rows, size_t{1} << 20);
  for (size_t i = 1; i < cuts.size(); ++i)
    SG_RETURN_IF_ERROR(rows.Read(cuts[i - 1], cuts[i]).status());
  return absl::OkStatus();
}

absl::Status VerifyTimes(const Snapshot& snapshot) {
  const auto ids = static_cast<NodeId>(snapshot.record.ids);
  SG_RETURN_IF_ERROR(ScanRows(snapshot, Direction::kDismissed, 0, ids,
                              [](NodeId, DecodedRow&) { return absl::OkStatus(); }));
  TimelineReader reader(snapshot);
  for (NodeId id = 0; id < ids; ++id) {
    Timeline timeline;
    if (snapshot.nodes.edge_count(id) > kChunkNeighbors)
      SG_RETURN_IF_ERROR(reader.ReadTimelines({&id, 1}, {&timeline, 1}));
  }
  return absl::OkStatus();
}

absl::Status VerifyIndex(const Snapshot& snapshot) {
  SG_ASSIGN_OR_RETURN(const uint64_t entries, CountIndexedKeys(snapshot));
  return entries == snapshot.record.nodes ? absl::OkStatus()
                                          : Damaged("the index disagrees with the nodes");
}

}  // namespace

absl::StatusOr<std::vector<GraphRecord>> VerifyGraphs(Database& database,
                                                      ColumnCheck check_column) {
  RingCache row_cache(size_t{16} << 20);  // Only replays use the caches.
  IdCache id_cache(size_t{1} << 20);
  Generations generations(database);
  const Catalog catalog(database, row_cache, id_cache);
  std::vector<GraphRecord> graphs;
  const auto verify = [&](const std::shared_ptr<Revision>& stored) -> absl::Status {
    SG_RETURN_IF_ERROR(stored->status);
    const std::shared_ptr<const Snapshot> snapshot = catalog.SnapshotOf(stored);
    SG_RETURN_IF_ERROR(VerifyRows(*snapshot, Direction::kOut));
    if (stored->record.directed) SG_RETURN_IF_ERROR(VerifyRows(*snapshot, Direction::kIn));
    if (stored->record.timed) SG_RETURN_IF_ERROR(VerifyTimes(*snapshot));
    SG_RETURN_IF_ERROR(VerifyIndex(*snapshot));
    for (const auto& column : stored->columns) SG_RETURN_IF_ERROR(check_column({snapshot, column}));
    const std::shared_ptr<const Revision> replayed = ReplayLog(catalog, stored);
    graphs.push_back(replayed->record);
    return replayed->status;
  };
  SG_RETURN_IF_ERROR(ForEachStoredGraph(
      *database.Latest(), generations, id_cache, [&](const std::shared_ptr<Revision>& stored) {
        absl::Status status = verify(stored);
        if (status.ok()) return status;
        return Error(status.code(), "in graph %s, %s", Quoted(stored->record.name),
                     status.message());
      }));
  return graphs;
}

}  // namespace snapgraph
