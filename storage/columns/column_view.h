#ifndef SNAPGRAPH_STORAGE_COLUMNS_COLUMN_VIEW_H_
#define SNAPGRAPH_STORAGE_COLUMNS_COLUMN_VIEW_H_

#include <memory>
#include <span>
#include <string_view>

#include "storage/snapshot.h"

namespace snapgraph {

// Visits each key and its row, in no set order.
absl::Status ScanColumn(const Snapshot& snapshot, const NodeColumn& column,
                        Database::View::EntryVisitor visit);

// One of a snapshot's columns. It may have strays. Thread-safe.
struct ColumnView {
  // Visits the index and the row of each key that has one.
  absl::Status Get(std::span<const std::string_view> keys,
                   absl::FunctionRef<absl::Status(size_t, std::string_view)> visit) const;

  absl::Status Scan(Database::View::EntryVisitor visit) const {
    return ScanColumn(*snapshot, *column, visit);
  }

  std::shared_ptr<const Snapshot> snapshot;  // Released last, as its view must be.
  std::shared_ptr<const NodeColumn> column;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COLUMNS_COLUMN_VIEW_H_
