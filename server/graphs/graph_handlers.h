#ifndef SNAPGRAPH_SERVER_GRAPHS_GRAPH_HANDLERS_H_
#define SNAPGRAPH_SERVER_GRAPHS_GRAPH_HANDLERS_H_

#include "server/api/work.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/snapgraph.pb.h"

namespace snapgraph::handlers {

absl::Status GetGraph(Engine& engine, const v1::GetGraphRequest& request, v1::Graph& reply);
absl::Status ListGraphs(Engine& engine, const v1::ListGraphsRequest& request,
                        v1::ListGraphsResponse& reply);
Work DropGraph(Engine& engine, const v1::DropGraphRequest& request, v1::Graph& reply);
absl::StatusOr<Producer<v1::ExportGraphResponse>> ExportGraph(
    Engine& engine, const v1::ExportGraphRequest& request);
absl::StatusOr<Work> ListNeighbors(Engine& engine, const v1::ListNeighborsRequest& request,
                                   v1::ListNeighborsResponse& reply);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_GRAPHS_GRAPH_HANDLERS_H_
