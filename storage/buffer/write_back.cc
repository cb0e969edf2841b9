#include "storage/buffer/write_back.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "base/sort_distinct.h"
#include "storage/buffer/edited_rows.h"
#include "storage/nodes/node_blocks.h"

namespace snapgraph {

absl::StatusOr<std::unique_ptr<Database::BulkWrite>> PrepareWriteBack(Database& database,
                                                                      const Snapshot& snapshot,
                                                                      const ValueChanges& last) {
  const GraphRecord& record = snapshot.record;
  absl::btree_map<std::pair<Family, std::string_view>, std::optional<std::string_view>> values;
  const auto put = [&](Family family, const std::string& key, const WriteBuffer::Value& value) {
    values[{family, key}] = value;
  };
  std::vector<RowId> rows;
  std::vector<uint32_t> blocks = last.degree_blocks;
  for (const BufferedWrites* writes : {&snapshot.revision->frozen, &snapshot.revision->active}) {
    if (!writes->buffer) continue;
    writes->buffer->ForEachLatest(put);
    writes->buffer->edits().ListRows(rows);
    blocks.insert(blocks.end(), writes->buffer->degree_blocks().begin(),
                  writes->buffer->degree_blocks().end());
  }
  // A batch that failed may have left edits for ids that it had added.
  std::erase_if(rows, [&](RowId row) { return row.node >= record.ids; });
  SortDistinct(rows);
  for (const RowId row : rows) {
    if (blocks.empty() || blocks.back() != row.node / kBlockNodes)
      blocks.push_back(row.node / kBlockNodes);
  }
  SortDistinct(blocks);

  std::deque<Database::Change> derived = {
      {Family::kCatalog, CatalogKey(kGraphPrefix, record.name), EncodeRecord(record)}};
  for (const uint32_t block : blocks) {
    derived.push_back({Family::kNodes, BlockKey(record.generation, BlockKind::kDegrees, block),
                       EncodeDegreeBlock(snapshot.nodes, block)});
    if (!record.timed) continue;
    derived.push_back({Family::kNodes, BlockKey(record.generation, BlockKind::kHeat, block),
                       EncodeHeatBlock(snapshot.nodes, block)});
  }
  for (const auto& [family, key, value] : last.values) put(family, key, value);
  for (const auto& [family, key, value] : derived) put(family, key, value);

  std::unique_ptr<Database::BulkWrite> write = database.NewBulkWrite();
  for (const auto& [place, value] : values)
    SG_RETURN_IF_ERROR(write->Add(place.first, place.second, value));
  SG_RETURN_IF_ERROR(WriteEditedRows(snapshot, rows, *write));
  SG_RETURN_IF_ERROR(write->Prepare());
  return write;
}

absl::Status TrimLog(Database& database, const GraphRecord& record) {
  constexpr size_t kDeletedTogether = 1024;  // Other writes wait for so many.
  std::vector<Database::Change> deletions;
  const auto delete_entry = [&](std::string_view key, std::string_view /*entry*/) {
    deletions.push_back({Family::kLog, std::string(key)});
    return deletions.size() < kDeletedTogether ? absl::OkStatus()
                                               : database.Write(std::exchange(deletions, {}));
  };
  SG_RETURN_IF_ERROR(database.Latest()->Scan(
      Family::kLog, LogRange(record.generation, 0, record.position + 1), delete_entry));
  return deletions.empty() ? absl::OkStatus() : database.Write(deletions);
}

}  // namespace snapgraph
