#ifndef SNAPGRAPH_GRAPH_LOCAL_GRAPH_H_
#define SNAPGRAPH_GRAPH_LOCAL_GRAPH_H_

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "absl/status/status.h"
#include "graph/node.h"
#include "graph/row.h"

namespace snapgraph {

// How a local algorithm reads a graph, in memory or stored.
//
//   node_count()           Ids run from 0 to node_count() - 1.
//   node(id)               Resident, and cheap enough to prefetch by address.
//   ReadRows(nodes, rows)  Sets rows[i] to the out-edges of nodes[i], valid until the next call.
//                          Rows come in batches so that a store can fetch its misses together.
template <class G>
concept LocalGraph =
    requires(G& graph, NodeId id, std::span<const NodeId> nodes, std::span<Row> rows) {
      { graph.node_count() } -> std::same_as<size_t>;
      { graph.node(id) } -> std::same_as<const NodeInfo&>;
      { graph.ReadRows(nodes, rows) } -> std::same_as<absl::Status>;
    };

// Which way a walk follows a directed graph's edges. kBoth reads the graph as undirected: two
// opposite edges are one, with the larger weight.
enum class WalkDirection : uint8_t { kOut, kIn, kBoth };

// Bounds on a row's length. `least` is 0 only if the row is empty.
struct DegreeRange {
  uint32_t least = 0;
  uint32_t most = 0;
};

// A LocalGraph whose rows follow direction(). Unless that is kOut, a row's length is not
// node(id).degree; degree_range(id) bounds it without a read.
template <class G>
concept DirectionalGraph = LocalGraph<G> && requires(G& graph, NodeId id) {
  { graph.direction() } -> std::same_as<WalkDirection>;
  { graph.degree_range(id) } -> std::same_as<DegreeRange>;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_GRAPH_LOCAL_GRAPH_H_
