#ifndef SNAPGRAPH_STORAGE_BULK_ROW_LOADER_H_
#define SNAPGRAPH_STORAGE_BULK_ROW_LOADER_H_

#include <memory>
#include <string>

#include "base/status.h"
#include "storage/graph_record.h"
#include "storage/kv/database.h"
#include "storage/nodes/node_table.h"
#include "storage/rows/row_codec.h"
#include "storage/rows/time_index.h"

namespace snapgraph {

// Writes all of a new graph's rows of one direction, with their time index, and enters their
// degrees and heats in its node table. One thread at a time. The references must outlive it.
class RowLoader {
 public:
  RowLoader(Database& database, const GraphRecord& record, NodeTable& nodes, Direction direction,
            Packing packing);

  // The pairs ascend and are distinct.
  absl::Status Add(NodeId node, NodeId neighbor, EdgeValue value);
  absl::Status Finish();

 private:
  absl::Status EndChunk(bool ends_row);

  const GraphRecord& record_;
  NodeTable& nodes_;
  const std::unique_ptr<Database::Loader> chunks_;
  const std::unique_ptr<Database::Loader> time_index_;
  RowId row_;
  uint32_t degree_ = 0;
  NodeId floor_ = 0;
  DecodedRow chunk_;
  TimeIndexChanges index_entries_;
  std::string bytes_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BULK_ROW_LOADER_H_
