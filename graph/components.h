#ifndef SNAPGRAPH_GRAPH_COMPONENTS_H_
#define SNAPGRAPH_GRAPH_COMPONENTS_H_

#include <cstddef>
#include <span>
#include <vector>

#include "base/cancellation.h"
#include "base/status.h"
#include "graph/csr_graph.h"
#include "graph/row_source.h"

namespace snapgraph {

// The connected components of an undirected graph. Those of two or more nodes are listed one after
// another, by their lowest ids. Lone nodes are listed apart.
struct Components {
  size_t size() const { return starts.size() - 1; }

  std::span<const NodeId> operator[](size_t i) const {
    return std::span(order).subspan(starts[i], starts[i + 1] - starts[i]);
  }

  std::vector<NodeId> order;
  std::vector<NodeId> position;      // order[position[id]] == id, for every listed node.
  std::vector<NodeId> starts = {0};  // Where each component begins in `order`, then its end.
  std::vector<NodeId> lone_nodes;
};

// Each component is in breadth-first order, which keeps neighbours close.
absl::StatusOr<Components> FindComponents(const CsrGraph& graph, const Cancellation& cancellation);

// With one pass over the rows of an undirected graph. Each component's ids ascend.
absl::StatusOr<Components> FindComponents(const RowSource& source, const WorkContext& context);

}  // namespace snapgraph

#endif  // SNAPGRAPH_GRAPH_COMPONENTS_H_
