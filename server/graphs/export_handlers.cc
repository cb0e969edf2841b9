#include <utility>

#include "server/api/handlers.h"
#include "server/api/messages.h"
#include "server/graphs/graph_scan.h"

namespace snapgraph::handlers {

absl::StatusOr<Producer<v1::ExportGraphResponse>> ExportGraph(
    Engine& engine, const v1::ExportGraphRequest& request) {
  SG_ASSIGN_OR_RETURN(auto snapshot, engine.store().Pin(request.graph()));
  return [scan = GraphScan(std::move(snapshot)), first = true](
             const Cancellation& cancellation,
             v1::ExportGraphResponse& reply) mutable -> absl::StatusOr<Progress> {
    constexpr size_t kOverhead = 12;  // Tags, lengths and a weight.
    if (std::exchange(first, false)) FillGraph(scan.record(), *reply.mutable_graph());
    v1::ImportGraphRequest::Edges& batch = *reply.mutable_edges();
    batch.set_allow_keys_without_kind(true);
    size_t bytes = 0;
    const auto add_edge = [&](const KeyedEdge& edge) {
      batch.add_sources()->assign(edge.source);
      batch.add_targets()->assign(edge.target);
      batch.add_weights(edge.weight);
      return (bytes += edge.source.size() + edge.target.size() + kOverhead) < kMessageBytes;
    };
    const auto add_node = [&](const KeyedNode& node) {
      (node.hidden ? batch.add_hidden() : batch.add_nodes())->assign(node.key);
      return (bytes += node.key.size() + kOverhead) < kMessageBytes;
    };
    SG_ASSIGN_OR_RETURN(const bool more, scan.Step(add_edge, add_node, cancellation));
    return more ? Progress::kMore : Progress::kDone;
  };
}

}  // namespace snapgraph::handlers
