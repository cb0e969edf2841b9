// One handler for each method of the service. A handler runs on a gRPC thread, where it converts
// and checks the request without blocking, and returns the work that is left, if any.

#ifndef SNAPGRAPH_SERVER_API_HANDLERS_H_
#define SNAPGRAPH_SERVER_API_HANDLERS_H_

#include <functional>
#include <utility>

#include "server/api/tokens.h"
#include "server/api/work.h"
#include "server/models/models.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/snapgraph.pb.h"

namespace snapgraph::handlers {

// Heavy work that can run within its call or as a job, so it does not refer to the request.
template <class Reply>
struct Plan {
  JobRecord job;  // Its graph, revision and memory.
  std::function<absl::Status(IfBusy, const WorkContext&, Reply&)> run;
};

template <class Reply>
absl::StatusOr<Work> WithinCall(Engine& engine, absl::StatusOr<Plan<Reply>> plan, Reply& reply) {
  SG_RETURN_IF_ERROR(plan.status());
  return [&engine, &reply, run = std::move(plan->run)](const Cancellation& cancellation) {
    return run(IfBusy::kFail, {engine.heavy(), cancellation}, reply);
  };
}

// import_handlers.cc
Consumer<v1::ImportGraphRequest> ImportGraph(Engine& engine, v1::ImportGraphResponse& reply);
Work CreateGraph(Engine& engine, const v1::CreateGraphRequest& request, v1::Graph& reply);

// export_handlers.cc
absl::StatusOr<Producer<v1::ExportGraphResponse>> ExportGraph(
    Engine& engine, const v1::ExportGraphRequest& request);

// catalog_handlers.cc
void FillGraph(const GraphRecord& record, v1::Graph& graph);
absl::Status GetGraph(Engine& engine, const v1::GetGraphRequest& request, v1::Graph& reply);
absl::Status ListGraphs(Engine& engine, const v1::ListGraphsRequest& request,
                        v1::ListGraphsResponse& reply);
Work DropGraph(Engine& engine, const v1::DropGraphRequest& request, v1::Graph& reply);

// write_handlers.cc
Starter<v1::WriteRequest, v1::WriteResponse> Write(Engine& engine, const Caller& caller);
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
absl::StatusOr<Plan<v1::Signature>> DescribeGraph(Engine& engine,
                                                  const v1::DescribeGraphRequest& request);
absl::StatusOr<Plan<v1::CompareGraphsResponse>> CompareGraphs(
    Engine& engine, const v1::CompareGraphsRequest& request);
absl::StatusOr<Plan<v1::FindNearestGraphsResponse>> FindNearestGraphs(
    Engine& engine, const v1::FindNearestGraphsRequest& request);
absl::StatusOr<Plan<v1::MeasureDriftResponse>> MeasureDrift(Engine& engine,
                                                            const v1::MeasureDriftRequest& request);

// inline_handlers.cc
absl::StatusOr<Producer<v1::Signatures>> DescribeCollection(
    Engine& engine, const v1::DescribeCollectionRequest& request);
Consumer<v1::DescribePointsRequest> DescribePoints(Engine& engine, v1::Signature& reply);
absl::Status CompareSignatures(Engine& engine, const v1::CompareSignaturesRequest& request,
                               v1::CompareSignaturesResponse& reply);

// train_handlers.cc
inline constexpr const char* kTrainingJob = "train_model";
absl::StatusOr<Work> TrainModel(Engine& engine, const v1::TrainModelRequest& request,
                                v1::Job& reply);
Consumer<v1::ImportFeaturesRequest> ImportFeatures(Engine& engine,
                                                   v1::ImportFeaturesResponse& reply);
Work DropFeatures(Engine& engine, const v1::DropFeaturesRequest& request,
                  v1::DropFeaturesResponse& reply);

// model_handlers.cc
void FillModel(std::string_view graph, const ModelInfo& info, v1::Model& model);
Work PublishModel(Engine& engine, const v1::PublishModelRequest& request, v1::Model& reply);
absl::Status GetModel(Engine& engine, const v1::GetModelRequest& request, v1::Model& reply);
absl::Status ListModels(Engine& engine, const v1::ListModelsRequest& request,
                        v1::ListModelsResponse& reply);
Work DropModel(Engine& engine, const v1::DropModelRequest& request, v1::Model& reply);
absl::StatusOr<Producer<v1::FindNearestNodesResponse>> FindNearestNodes(
    Engine& engine, const v1::FindNearestNodesRequest& request);

// job_handlers.cc
absl::Status FillJob(const absl::StatusOr<Jobs::State>& state, v1::Job& message);
absl::StatusOr<Work> StartJob(Engine& engine, const v1::StartJobRequest& request, v1::Job& reply);
absl::Status GetJob(Engine& engine, const v1::GetJobRequest& request, v1::Job& reply);
absl::Status ListJobs(Engine& engine, const v1::ListJobsRequest& request,
                      v1::ListJobsResponse& reply);
Work CancelJob(Engine& engine, const Caller& caller, const v1::CancelJobRequest& request,
               v1::Job& reply);

// backup_handlers.cc
absl::StatusOr<Work> CreateBackup(Engine& engine, const v1::CreateBackupRequest& request,
                                  v1::Backup& reply);
absl::StatusOr<Work> ListBackups(Engine& engine, const v1::ListBackupsRequest& request,
                                 v1::ListBackupsResponse& reply);
absl::StatusOr<Work> VerifyBackup(Engine& engine, const v1::VerifyBackupRequest& request,
                                  v1::Backup& reply);
absl::StatusOr<Work> DeleteBackup(Engine& engine, const v1::DeleteBackupRequest& request);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_API_HANDLERS_H_
