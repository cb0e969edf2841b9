#ifndef SNAPGRAPH_STORAGE_COLUMNS_NODE_COLUMN_H_
#define SNAPGRAPH_STORAGE_COLUMNS_NODE_COLUMN_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/status.h"
#include "storage/graph_record.h"
#include "storage/kv/generations.h"

namespace snapgraph {

inline constexpr size_t kMaxColumns = 100;  // For each graph.

// Some bytes for each of a graph's nodes, by key: a model's vectors, or features. It has a
// generation of its own, so it outlives a replace of the graph. A node's row goes when the node is
// removed, in the same commit. A row whose node a replace took away is a stray, until a purge.
struct NodeColumn {
  // It adopts the column's generation.
  static absl::StatusOr<NodeColumn> Decode(std::string_view name, std::string_view bytes,
                                           Generations& generations);
  std::string Encode() const;

  // In Family::kIndex. The value is the node's key, after its length, and then the row.
  std::string RowKey(std::string_view node) const;

  bool MayHaveStrays(const GraphRecord& graph) const {
    return checked_revision < graph.import_revision;
  }

  std::string name;
  uint64_t rows = 0;  // As published.
  uint64_t id = 0;    // These two are of the entry that published it.
  int64_t time = 0;
  uint64_t checked_revision = 0;  // One at which it had no strays, or 0.
  std::string about;              // Opaque here. It must not name nodes.
  std::shared_ptr<Generation> generation;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COLUMNS_NODE_COLUMN_H_
