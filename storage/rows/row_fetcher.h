#ifndef SNAPGRAPH_STORAGE_ROWS_ROW_FETCHER_H_
#define SNAPGRAPH_STORAGE_ROWS_ROW_FETCHER_H_

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "storage/rows/row_codec.h"
#include "storage/snapshot.h"

namespace snapgraph {

// Reads whole rows from the database, with their buffered edits, and keeps its buffers for the
// next ones. One thread at a time. The snapshot must outlive it.
class RowFetcher {
 public:
  explicit RowFetcher(const Snapshot& snapshot) : snapshot_(snapshot) {}

  // Fetches the rows together, and visits each one's index and edges. The visitor may take those.
  absl::Status Fetch(std::span<const RowId> rows,
                     absl::FunctionRef<void(size_t, DecodedRow&)> visit);

 private:
  absl::Status FetchRest(RowId row, std::optional<std::string_view> first_chunk);

  const Snapshot& snapshot_;
  std::vector<RowEdit> edits_;
  DecodedRow stored_;
  DecodedRow edges_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_ROW_FETCHER_H_
