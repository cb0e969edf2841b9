// A row is stored in chunks, so that one new edge never rewrites a hub. Each decodes on its own:
//
//   varint   2 * count, plus 1 if weights follow
//   varint   the first neighbour's distance from the row's node, zigzag-coded
//   varints  each further neighbour's gap from the one before, less 1
//   float32  one weight a neighbour, unless all of them are 1
//
// No chunk is empty, so a first varint of 0 or 1 is free, and announces stamps. The four parts
// above then follow it, and after them:
//
//   varint   the unit of the times in milliseconds: 1,000 if they are all whole seconds, or else 1
//   varint   the earliest time in that unit, zigzag-coded
//   varints  each edge's time in that unit, less the earliest
//   varints  each edge's set of events, if the first varint was 1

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
  NodeId neighbor = 0;
  EdgeValue value;
};

struct DecodedRow {
  void Clear() {
    neighbors.clear();
    weights.clear();
    stamps.clear();
  }

  // It keeps a column for weights and for stamps, whatever their values.
  void Append(NodeId neighbor, EdgeValue value) {
    neighbors.push_back(neighbor);
    weights.push_back(value.weight);
    stamps.push_back(value.stamp);
  }

  EdgeValue value(size_t i) const { return view().value(i); }
  Row view() const {
    return {neighbors, weights.empty() ? nullptr : weights.data(), 0,
            stamps.empty() ? nullptr : stamps.data()};
  }

  std::vector<NodeId> neighbors;
  std::vector<float> weights;     // One a neighbour, or none if all are 1.
  std::vector<EdgeStamp> stamps;  // One a neighbour, or none if all are the default.
};

// Replaces `out`. There must be an edge.
void EncodeChunk(NodeId node, const Row& edges, std::string& out);

// Appends a chunk to the row's earlier ones. Whatever the bytes, the row stays ascending, within
// the graph and of valid weights, or the result is DATA_LOSS.
absl::Status DecodeChunk(NodeId node, size_t node_count, std::string_view chunk, DecodedRow& row);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_ROW_CODEC_H_
