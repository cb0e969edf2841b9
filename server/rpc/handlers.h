// One handler for each method of the service. A handler runs on a gRPC thread, where it converts
// and checks the request without blocking, and returns the work that is left, if any.

#ifndef SNAPGRAPH_SERVER_RPC_HANDLERS_H_
#define SNAPGRAPH_SERVER_RPC_HANDLERS_H_

#include "server/engine/engine.h"
#include "server/rpc/work.h"
#include "snapgraph/v1/snapgraph.pb.h"

namespace snapgraph::handlers {

// catalog_handlers.cc
Consumer<v1::ImportGraphRequest> ImportGraph(Engine& engine, v1::ImportGraphResponse& reply);
Work CreateGraph(Engine& engine, const v1::CreateGraphRequest& request, v1::Graph& reply);
absl::Status GetGraph(Engine& engine, const v1::GetGraphRequest& request, v1::Graph& reply);
absl::Status ListGraphs(Engine& engine, const v1::ListGraphsRequest& request,
                        v1::ListGraphsResponse& reply);
Work DropGraph(Engine& engine, const v1::DropGraphRequest& request, v1::Graph& reply);

// write_handlers.cc
Starter<v1::WriteRequest, v1::WriteResponse> Write(Engine& engine);
Work PurgeGraph(Engine& engine, const v1::PurgeGraphRequest& request);

// recommend_handlers.cc
absl::StatusOr<Work> Recommend(Engine& engine, const v1::RecommendRequest& request,
                               v1::RecommendResponse& reply);
absl::StatusOr<Producer<v1::Recommendations>> BatchRecommend(
    Engine& engine, const v1::BatchRecommendRequest& request);

// node_handlers.cc
absl::StatusOr<Work> ListNeighbors(Engine& engine, const v1::ListNeighborsRequest& request,
                                   v1::ListNeighborsResponse& reply);
absl::StatusOr<Producer<v1::PageRankResponse>> PageRank(Engine& engine,
                                                        const v1::PageRankRequest& request);

// embedding_handlers.cc
absl::StatusOr<Work> Embed(Engine& engine, const v1::EmbedRequest& request,
                           v1::EmbedResponse& reply);
absl::StatusOr<Producer<v1::Embeddings>> BatchEmbed(Engine& engine,
                                                    const v1::BatchEmbedRequest& request);
absl::StatusOr<Producer<v1::Embeddings>> EmbedAll(Engine& engine,
                                                  const v1::EmbedAllRequest& request);
absl::StatusOr<Producer<v1::Links>> ScoreLinks(Engine& engine,
                                               const v1::ScoreLinksRequest& request);

// descriptor_handlers.cc
absl::StatusOr<Work> DescribeGraph(Engine& engine, const v1::DescribeGraphRequest& request,
                                   v1::Signature& reply);
absl::StatusOr<Work> CompareGraphs(Engine& engine, const v1::CompareGraphsRequest& request,
                                   v1::CompareGraphsResponse& reply);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_RPC_HANDLERS_H_
