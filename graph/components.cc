#include "graph/components.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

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
      if (next + 16 < found.order.size()) {
        graph.PrefetchPlace(found.order[next + 16]);
        __builtin_prefetch(graph.row(found.order[next + 8]).neighbors.data());
      }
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

absl::StatusOr<Components> FindComponents(const RowSource& source, const WorkContext& context) {
  // A forest in which each parent is lower than its child, so a root is its component's lowest id.
  std::vector<NodeId> parents(source.node_count());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](NodeId id) {
    while (parents[id] != id) id = parents[id] = parents[parents[id]];
    return id;
  };
  SG_RETURN_IF_ERROR(ForEachPiece(source, context, [&](NodeId first, const CsrGraph& piece) {
    for (NodeId i = 0; i < piece.node_count(); ++i) {
      NodeId own = first + i;
      for (const NodeId neighbor : piece.row(i).neighbors) {
        if (neighbor >= first + i) break;
        const NodeId other = root(neighbor);
        parents[std::max(own, other)] = std::min(own, other);
        own = std::min(own, other);
      }
    }
  }));

  std::vector<NodeId> next(parents.size());  // For each root: its size, and then its next position.
  for (NodeId& parent : parents) ++next[parent = parents[parent]];
  Components found;
  for (NodeId id = 0; id < parents.size(); ++id) {
    if (next[id] == 1) found.lone_nodes.push_back(id);
    if (next[id] <= 1) continue;
    const NodeId start = found.starts.back();
    found.starts.push_back(start + std::exchange(next[id], start));
  }
  found.order.resize(found.starts.back());
  found.position.resize(parents.size());
  auto lone = found.lone_nodes.begin();
  for (NodeId id = 0; id < parents.size(); ++id) {
    if (lone != found.lone_nodes.end() && *lone == id) {
      ++lone;
    } else {
      found.order[found.position[id] = next[parents[id]]++] = id;
    }
  }
  return found;
}

}  // namespace snapgraph
