// The stored form of a node table. Each run of kBlockNodes ids has two blocks. One holds the keys,
// each after its length, and empty for a vacant id. The other holds varints: for each id twice its
// degree, plus 1 if it is hidden, and in a directed graph then its in-degree.
//
// A timed graph has a third block, unless none of the ids has had an edge. Its varints are an
// epoch, zigzag-coded, and then for each id the two sums of its heat and the number of its
// dismissals.

#ifndef SNAPGRAPH_STORAGE_NODES_NODE_BLOCKS_H_
#define SNAPGRAPH_STORAGE_NODES_NODE_BLOCKS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "base/status.h"
#include "storage/cache/id_cache.h"
#include "storage/graph_record.h"
#include "storage/kv/database.h"
#include "storage/nodes/node_table.h"

namespace snapgraph {

std::string EncodeDegreeBlock(const NodeTable& nodes, uint32_t block);
std::string EncodeHeatBlock(const NodeTable& nodes, uint32_t block);

// The key of `id`, within the block that holds it.
absl::StatusOr<std::string_view> KeyInBlock(std::string_view block, NodeId id);

// Reads the blocks only, in time linear in the nodes. It leaves a hint for each key in `ids`,
// unless that is null.
absl::StatusOr<NodeTable> LoadNodeTable(const Database::View& view, const GraphRecord& record,
                                        IdCache* ids);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_NODES_NODE_BLOCKS_H_
