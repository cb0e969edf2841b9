#include "server/graphs/graph_handlers.h"

#include <cstddef>
#include <utility>

#include "proto/attributes.h"
#include "server/api/messages.h"
#include "server/graphs/catalog.h"
#include "server/graphs/graph_messages.h"
#include "server/graphs/graph_scan.h"
#include "server/graphs/neighbors.h"

namespace snapgraph::handlers {

absl::Status GetGraph(Engine& engine, const v1::GetGraphRequest& request, v1::Graph& reply) {
  SG_ASSIGN_OR_RETURN(const GraphRecord record, GetGraphRecord(engine.store(), request.graph()));
  FillGraph(record, reply);
  return absl::OkStatus();
}

absl::Status ListGraphs(Engine& engine, const v1::ListGraphsRequest& request,
                        v1::ListGraphsResponse& reply) {
  SG_ASSIGN_OR_RETURN(const size_t size, ConvertPageSize(request.page_size(), 100, 100));
  SG_ASSIGN_OR_RETURN(const GraphPage page,
                      ListGraphPage(engine.store(), request.page_token(), size));
  reply.set_next_page_token(page.next_token);
  for (size_t bytes = 0; const GraphRecord& record : page.graphs) {
    if (bytes > 3 * kMessageBytes) {
      reply.set_next_page_token(reply.graphs().rbegin()->name());
      break;
    }
    FillGraph(record, *reply.add_graphs());
    bytes += reply.graphs().rbegin()->ByteSizeLong();
  }
  return absl::OkStatus();
}

Work DropGraph(Engine& engine, const v1::DropGraphRequest& request, v1::Graph& reply) {
  return [&engine, &request, &reply](const Cancellation&) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const GraphRecord record, DropGraphAndJobs(engine, request.graph()));
    FillGraph(record, reply);
    return absl::OkStatus();
  };
}

absl::StatusOr<Producer<v1::ExportGraphResponse>> ExportGraph(
    Engine& engine, const v1::ExportGraphRequest& request) {
  SG_ASSIGN_OR_RETURN(GraphScan prepared, GraphScan::Prepare(engine.store(), request.graph()));
  return [scan = std::move(prepared), first = true](
             const Cancellation& cancellation,
             v1::ExportGraphResponse& reply) mutable -> absl::StatusOr<Progress> {
    constexpr size_t kOverhead = 24;  // Tags, lengths, a weight and a time.
    const GraphRecord& graph = scan.record();
    if (std::exchange(first, false)) FillGraph(graph, *reply.mutable_graph());
    v1::ImportGraphRequest::Edges& batch = *reply.mutable_edges();
    for (const v1::Field& field : reply.graph().fields()) {
      if (field.nodes() == 0) *batch.add_empty_fields() = field;
    }
    batch.set_allow_keys_without_kind(true);
    batch.set_weights_are_final(graph.timed);
    size_t bytes = 0;
    const auto add_edge = [&](const KeyedEdge& edge) {
      batch.add_sources()->assign(edge.source);
      batch.add_targets()->assign(edge.target);
      batch.add_weights((edge.stamp.events() & graph.event_types.negative()) != 0 ? 0
                                                                                  : edge.weight);
      if (graph.timed) batch.add_times(edge.stamp.time());
      if (graph.timed && !graph.event_types.types.empty())
        bytes += (*batch.add_events() = graph.event_types.Join(edge.stamp.events())).size();
      return (bytes += edge.source.size() + edge.target.size() + kOverhead) < kMessageBytes;
    };
    const auto add_node = [&](const KeyedNode& node, const Attributes& attributes) {
      if (!attributes.empty())
        bytes += FillNode({std::string(node.key), attributes}, *batch.add_attributes());
      if (node.hidden || attributes.empty())
        (node.hidden ? batch.add_hidden() : batch.add_nodes())->assign(node.key);
      return (bytes += node.key.size() + kOverhead) < kMessageBytes;
    };
    SG_ASSIGN_OR_RETURN(const bool more, scan.Step(add_edge, add_node, cancellation));
    return more ? Progress::kMore : Progress::kDone;
  };
}

absl::StatusOr<Work> ListNeighbors(Engine& engine, const v1::ListNeighborsRequest& request,
                                   v1::ListNeighborsResponse& reply) {
  SG_ASSIGN_OR_RETURN(const size_t count, ConvertPageSize(request.page_size(), 1000, 10'000));
  const NeighborRequest converted{
      request.node(), request.incoming(), request.dismissed(), request.latest(),
      count,          kMessageBytes,      request.page_token()};
  SG_ASSIGN_OR_RETURN(NeighborQuery query,
                      NeighborQuery::Prepare(engine.store(), request.graph(), converted));
  return [&reply, query = std::move(query)](const Cancellation& cancellation) -> absl::Status {
    SG_ASSIGN_OR_RETURN(NeighborPage page, query.Run(cancellation));
    const GraphRecord& graph = query.graph();
    reply.set_revision(graph.revision);
    for (auto& [key, value] : page.neighbors) {
      v1::ListNeighborsResponse::Neighbor& neighbor = *reply.add_neighbors();
      neighbor.set_node(std::move(key));
      neighbor.set_weight(value.weight);
      if (graph.timed) FillTime(value.stamp.time(), *neighbor.mutable_time());
      FillKeys(graph.event_types.NamesOf(value.stamp.events()), *neighbor.mutable_events());
    }
    reply.set_next_page_token(page.next_token);
    reply.set_total(page.total);
    reply.set_hidden(page.hidden);
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::handlers
