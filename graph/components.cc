#include "graph/components.h"

#include <limits>

namespace snapgraph {

absl::StatusOr<Components> FindComponents(const CsrGraph& graph, const Cancellation& cancellation) {
  constexpr NodeId kUnseen = std::numeric_limits<NodeId>::max();
  Components found;
  found.position.assign(graph.node_count(), kUnseen);
  found.order.reserve(graph.node_count());
  const auto visit = [&](NodeId id) {
    found.position[id] = static_cast<NodeId>(found.order.size());
    found.order.push_back(id);
  };
  for (NodeId root = 0; root < graph.node_count(); ++root) {
    if (found.position[root] != kUnseen) continue;
    visit(root);
    for (size_t next = found.starts.back(); next < found.order.size(); ++next) {
      if (next % 65536 == 0) SG_RETURN_IF_ERROR(cancellation.Check());
      for (const NodeId neighbor : graph.row(found.order[next]).neighbors) {
        if (found.position[neighbor] == kUnseen) visit(neighbor);
      }
    }
    if (found.order.size() - found.starts.back() == 1) {
      found.order.pop_back();
      found.lone_nodes.push_back(root);
    } else {
      found.starts.push_back(static_cast<NodeId>(found.order.size()));
    }
  }
  return found;
}

}  // namespace snapgraph
