#ifndef SNAPGRAPH_GRAPH_ROW_H_
#define SNAPGRAPH_GRAPH_ROW_H_

#include <cstddef>
#include <span>
#include <vector>

#include "graph/edge.h"
#include "graph/node.h"

namespace snapgraph {

// A view of one node's edges.
struct Row {
  float weight(size_t i) const { return weights == nullptr ? 1.0F : weights[i]; }
  EdgeStamp stamp(size_t i) const { return stamps == nullptr ? EdgeStamp() : stamps[i]; }
  EdgeValue value(size_t i) const { return {weight(i), stamp(i)}; }
  // Its weight is 0 if the row has no such edge.
  EdgeValue Find(NodeId neighbor) const;
  // Without its strength.
  Row Slice(size_t first, size_t count) const {
    return {neighbors.subspan(first, count), weights ? weights + first : nullptr, 0,
            stamps ? stamps + first : nullptr};
  }
  std::span<const EdgeStamp> stamp_span() const { return {stamps, stamps ? neighbors.size() : 0}; }
  std::span<const float> weight_span() const { return {weights, weights ? neighbors.size() : 0}; }

  std::span<const NodeId> neighbors;  // Ascending. A self-loop appears once.
  const float* weights = nullptr;     // One a neighbour, finite and positive; null if all are 1.
  double strength = 0;                // The weights' sum, as Strength() gives it.
  const EdgeStamp* stamps = nullptr;  // One a neighbour; null in a graph without times.
};

// The sum of `weights`, with bits that do not depend on their order. Scaling the weights by a power
// of two scales the sum exactly.
double Strength(std::span<const float> weights);

// Sets `neighbors` and `weights` to every edge of either row, with the larger of its weights. There
// are no weights if neither row has any.
void MergeRows(const Row& left, const Row& right, std::vector<NodeId>& neighbors,
               std::vector<float>& weights);

}  // namespace snapgraph

#endif  // SNAPGRAPH_GRAPH_ROW_H_
