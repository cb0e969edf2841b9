#include "server/graphs/graph_messages.h"

namespace snapgraph::handlers {

void FillGraph(const GraphRecord& record, v1::Graph& graph) {
  graph.set_name(record.name);
  graph.set_revision(record.revision);
  graph.set_structure_revision(record.structure_revision);
  graph.set_nodes(record.nodes);
  graph.set_edges(record.edges);
  graph.set_directed(record.directed);
  graph.set_weighted(record.weighted_edges > 0);
  graph.set_hidden(record.hidden);
  if (record.scale) graph.set_scale(*record.scale);
  for (const GraphRecord::Kind& declared : record.kinds) {
    v1::Graph::Kind& kind = *graph.add_kinds();
    kind.set_name(declared.name);
    kind.set_nodes(declared.nodes);
  }
}

}  // namespace snapgraph::handlers
