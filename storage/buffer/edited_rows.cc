#include "storage/buffer/edited_rows.h"

#include <algorithm>
#include <string>
#include <vector>

#include "storage/kv/bytes.h"
#include "storage/rows/chunks.h"
#include "storage/rows/row_edits.h"
#include "storage/rows/time_index.h"

namespace snapgraph {
namespace {

// Keeps the rule that a row of up to kChunkNeighbors is one chunk, with floor 0, and that a longer
// one of a timed graph is in the time index.
class EditedRowWriter {
 public:
  EditedRowWriter(const Snapshot& snapshot, Database::BulkWrite& write)
      : snapshot_(snapshot), write_(write) {}

  absl::Status Write(RowId row, std::optional<std::string_view> first_chunk) {
    const Revision& revision = *snapshot_.revision;
    CollectEdits(revision, row, edits_);
    const uint32_t degree = snapshot_.nodes.degree(row.node, row.direction);
    const bool is_in_frozen =
        revision.frozen.buffer && revision.frozen.buffer->edits().HasEdits(row);
    const bool was_long =
        (is_in_frozen ? revision.frozen : revision.active).buffer->edits().WasLong(row);
    if (was_long && degree > kChunkNeighbors) return WriteEditedChunks(row);

    stored_.Clear();
    const auto decode = [&](std::string_view chunk) {
      return DecodeChunk(row.node, snapshot_.nodes.size(), chunk, stored_);
    };
    if (first_chunk) SG_RETURN_IF_ERROR(decode(*first_chunk));
    std::vector<std::string> further_chunks;
    if (was_long) {
      const KeyRange rest{Key(row, 1), Key({row.direction, row.node + 1}, 0)};
      SG_RETURN_IF_ERROR(snapshot_.view->Scan(Family::kRows, rest,
                                              [&](std::string_view key, std::string_view chunk) {
                                                further_chunks.emplace_back(key);
                                                return decode(chunk);
                                              }));
    }
    ApplyEdits(stored_.view(), edits_, edited_);
    if (edited_.neighbors.size() != degree) return Damaged("a row disagrees with its degree");
    if (was_long) Unindex(row, stored_.view());
    if (degree > kChunkNeighbors) Index(row, edited_.view());
    SG_RETURN_IF_ERROR(WriteChunks(row, 0));
    for (const std::string& key : further_chunks)
      SG_RETURN_IF_ERROR(write_.Add(Family::kRows, key, std::nullopt));
    return absl::OkStatus();
  }

  // Call it after the last row.
  absl::Status WriteTimeIndex() {
    return index_.Drain(snapshot_.record.generation, [&](auto key, auto value) {
      return write_.Add(Family::kRows, key, value);
    });
  }

  std::string Key(RowId row, NodeId floor) const {
    return ChunkKey(snapshot_.record.generation, row.direction, row.node, floor);
  }

 private:
  bool IsIndexed(RowId row) const {
    return snapshot_.record.timed && row.direction != Direction::kDismissed;
  }

  TimelineEntry NewEntry(NodeId neighbor, EdgeStamp stamp) const {
    return {stamp, snapshot_.nodes.info(neighbor).key_hash, neighbor};
  }

  // The neighbour's id may since have been given to another node.
  TimelineEntry StoredEntry(NodeId neighbor, EdgeStamp stamp) const {
    TimelineEntry entry = NewEntry(neighbor, stamp);
    for (const BufferedWrites* writes : snapshot_.revision->newest_first()) {
      if (writes->buffer)
        entry.key_hash = writes->buffer->RemovedHash(neighbor).value_or(entry.key_hash);
    }
    return entry;
  }

  void Index(RowId row, const Row& edges) {
    for (size_t i = 0; IsIndexed(row) && i < edges.neighbors.size(); ++i)
      index_.Put(row, NewEntry(edges.neighbors[i], edges.stamp(i)));
  }

  void Unindex(RowId row, const Row& edges) {
    for (size_t i = 0; IsIndexed(row) && i < edges.neighbors.size(); ++i)
      index_.Delete(row, StoredEntry(edges.neighbors[i], edges.stamp(i)));
  }

  void Reindex(RowId row, const Row& stored, std::span<const RowEdit> edits) {
    for (const auto& [neighbor, value] : edits) {
      if (const EdgeValue before = stored.Find(neighbor); before.exists())
        index_.Delete(row, StoredEntry(neighbor, before.stamp));
      if (value.exists()) index_.Put(row, NewEntry(neighbor, value.stamp));
    }
  }

  absl::Status WriteEditedChunks(RowId row) {
    for (std::span<const RowEdit> left = edits_; !left.empty();) {
      SG_ASSIGN_OR_RETURN(const Chunk chunk, ReadStoredChunk(snapshot_, row, left[0].neighbor));
      const std::span<const RowEdit> its_edits = EditsBetween(left, 0, chunk.end);
      ApplyEdits(chunk.edges.view(), its_edits, edited_);
      if (IsIndexed(row)) Reindex(row, chunk.edges.view(), its_edits);
      SG_RETURN_IF_ERROR(WriteChunks(row, chunk.floor));
      left = left.subspan(its_edits.size());
    }
    return absl::OkStatus();
  }

  // Stores `edited_` in place of the chunk at `floor`, split if it has grown to more than double.
  absl::Status WriteChunks(RowId row, NodeId floor) {
    const Row edges = edited_.view();
    if (edges.neighbors.empty()) return write_.Add(Family::kRows, Key(row, floor), std::nullopt);
    for (size_t first = 0, count = 0; first < edges.neighbors.size(); first += count) {
      const size_t left = edges.neighbors.size() - first;
      count = left > 2 * kChunkNeighbors ? kChunkNeighbors : left;
      EncodeChunk(row.node, edges.Slice(first, count), bytes_);
      SG_RETURN_IF_ERROR(
          write_.Add(Family::kRows, Key(row, first == 0 ? floor : edges.neighbors[first]), bytes_));
    }
    return absl::OkStatus();
  }

  const Snapshot& snapshot_;
  Database::BulkWrite& write_;
  std::vector<RowEdit> edits_;
  DecodedRow stored_;
  DecodedRow edited_;
  std::string bytes_;
  TimeIndexChanges index_;
};

}  // namespace

absl::Status WriteEditedRows(const Snapshot& snapshot, std::span<const RowId> rows,
                             Database::BulkWrite& write) {
  constexpr size_t kRun = 1024;
  constexpr size_t kRowsScannedPerFetch = 6;  // What a scan passes in the time of one look-up.
  EditedRowWriter writer(snapshot, write);
  std::vector<std::string> keys;
  for (size_t first = 0; first < rows.size(); first += kRun) {
    const std::span<const RowId> run = rows.subspan(first, std::min(kRun, rows.size() - first));
    keys.clear();
    for (const RowId row : run) keys.push_back(writer.Key(row, 0));
    const auto write_row = [&](size_t i, std::optional<std::string_view> chunk) {
      return writer.Write(run[i], chunk);
    };
    if (run.front().direction != run.back().direction ||
        run.back().node - run.front().node > kRowsScannedPerFetch * run.size()) {
      SG_RETURN_IF_ERROR(snapshot.view->Get(Family::kRows, keys, write_row));
      continue;
    }
    size_t next = 0;
    SG_RETURN_IF_ERROR(snapshot.view->Scan(Family::kRows, {keys.front(), keys.back() + '\0'},
                                           [&](std::string_view key, std::string_view chunk) {
                                             for (; keys[next] < key; ++next)
                                               SG_RETURN_IF_ERROR(write_row(next, std::nullopt));
                                             return keys[next] == key ? write_row(next++, chunk)
                                                                      : absl::OkStatus();
                                           }));
    for (; next < run.size(); ++next) SG_RETURN_IF_ERROR(write_row(next, std::nullopt));
  }
  return writer.WriteTimeIndex();
}

}  // namespace snapgraph
