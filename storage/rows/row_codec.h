// A row is stored in chunks, so that one new edge never rewrites a hub. Each decodes on its own:
//
//   varint   2 * count, plus 1 if weights follow
//   varint   the first neighbour's distance from the row's node, zigzag-coded
//   varints  each further neighbour's gap from the one before, less 1
//   float32  one weight a neighbour, unless all of them are 1
//
// No chunk is empty, so a first varint of 0 or 1 is free. It is kept for chunks with more columns,
// such as times and event types.

#ifndef SNAPGRAPH_STORAGE_ROWS_ROW_CODEC_H_
#define SNAPGRAPH_STORAGE_ROWS_ROW_CODEC_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "graph/node.h"
#include "graph/row.h"

namespace snapgraph {

// A row of at most this many neighbours is one chunk. A longer row is imported in chunks of this
// many, and a chunk is split when writes have doubled it.
inline constexpr size_t kChunkNeighbors = 1024;

// Sets one edge of a row. A weight of 0 removes it.
struct RowEdit {
  NodeId neighbor;
  float weight;
};

struct DecodedRow {
  void Clear() {
    neighbors.clear();
    weights.clear();
  }

  float weight(size_t i) const { return weights.empty() ? 1.0F : weights[i]; }
  Row view() const { return {neighbors, weights.empty() ? nullptr : weights.data()}; }

  std::vector<NodeId> neighbors;
  std::vector<float> weights;  // One a neighbour, or none if all are 1.
};

// Replaces `out`. `neighbors` ascend and are not empty; `weights` has one for each, or none.
void EncodeChunk(NodeId node, std::span<const NodeId> neighbors, std::span<const float> weights,
                 std::string& out);

// Appends a chunk to the row's earlier ones. Whatever the bytes, the row stays ascending, within
// the graph and of valid weights, or the result is DATA_LOSS.
absl::Status DecodeChunk(NodeId node, size_t node_count, std::string_view chunk, DecodedRow& row);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_ROW_CODEC_H_
