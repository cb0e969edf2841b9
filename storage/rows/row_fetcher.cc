#include "storage/rows/row_fetcher.h"

#include <string>

#include "storage/kv/bytes.h"
#include "storage/rows/row_edits.h"

namespace snapgraph {

absl::Status RowFetcher::Fetch(std::span<const RowId> rows,
                               absl::FunctionRef<void(size_t, DecodedRow&)> visit) {
  if (rows.empty()) return absl::OkStatus();
  std::vector<std::string> keys;
  keys.reserve(rows.size());
  for (const RowId row : rows)
    keys.push_back(ChunkKey(snapshot_.record.generation, row.direction, row.node));
  return snapshot_.view->Get(Family::kRows, keys,
                             [&](size_t i, std::optional<std::string_view> chunk) -> absl::Status {
                               SG_RETURN_IF_ERROR(FetchRest(rows[i], chunk));
                               visit(i, edges_);
                               return absl::OkStatus();
                             });
}

absl::Status RowFetcher::FetchRest(RowId row, std::optional<std::string_view> first_chunk) {
  CollectEdits(*snapshot_.revision, row, edits_);
  DecodedRow& stored = edits_.empty() ? edges_ : stored_;
  stored.Clear();
  const auto decode = [&](std::string_view /*key*/, std::string_view chunk) {
    return DecodeChunk(row.node, snapshot_.nodes.size(), chunk, stored);
  };
  // Some of the chunks and the edits give a subset of the row, so its length tells when it is
  // whole.
  const auto is_whole = [&] {
    if (!edits_.empty()) ApplyEdits(stored.view(), edits_, edges_);
    return edges_.neighbors.size() == snapshot_.nodes.degree(row.node, row.direction);
  };
  if (first_chunk) SG_RETURN_IF_ERROR(decode({}, *first_chunk));
  if (is_whole()) return absl::OkStatus();

  const GenerationId generation = snapshot_.record.generation;
  const KeyRange rest{ChunkKey(generation, row.direction, row.node, 1),
                      ChunkKey(generation, row.direction, row.node + 1)};
  SG_RETURN_IF_ERROR(snapshot_.view->Scan(Family::kRows, rest, decode));
  return is_whole() ? absl::OkStatus() : Damaged("a row disagrees with its degree");
}

}  // namespace snapgraph
