#ifndef SNAPGRAPH_SERVER_RPC_SERVICE_H_
#define SNAPGRAPH_SERVER_RPC_SERVICE_H_

#include <string_view>

#include "server/rpc/gate.h"
#include "server/rpc/handlers.h"
#include "server/rpc/reactors.h"
#include "snapgraph/v1/snapgraph.grpc.pb.h"

namespace snapgraph {

// Routes each method to its handler and its pool. Who may call it is in gate.cc.
class Service final : public v1::Snapgraph::CallbackService {
 public:
  Service(Engine& engine, Metrics& metrics, Admission& admission, const Gate& gate)
      : engine_(engine), metrics_(metrics), admission_(admission), gate_(gate) {}

  using Context = grpc::CallbackServerContext;

  grpc::ServerReadReactor<v1::ImportGraphRequest>* ImportGraph(
      Context* context, v1::ImportGraphResponse* reply) override {
    return new ReadReactor(Route("ImportGraph", context, engine_.imports()),
                           handlers::ImportGraph(engine_, *reply));
  }

  grpc::ServerWriteReactor<v1::ExportGraphResponse>* ExportGraph(
      Context* context, const v1::ExportGraphRequest* request) override {
    return new WriteReactor(Route("ExportGraph", context, engine_.heavy(), request),
                            handlers::ExportGraph(engine_, *request));
  }

  grpc::ServerUnaryReactor* CreateGraph(Context* context, const v1::CreateGraphRequest* request,
                                        v1::Graph* reply) override {
    return new UnaryReactor(Route("CreateGraph", context, engine_.writes(), request),
                            handlers::CreateGraph(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* GetGraph(Context* context, const v1::GetGraphRequest* request,
                                     v1::Graph* reply) override {
    return new UnaryReactor(Route("GetGraph", context, engine_.queries(), request),
                            handlers::GetGraph(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* ListGraphs(Context* context, const v1::ListGraphsRequest* request,
                                       v1::ListGraphsResponse* reply) override {
    return new UnaryReactor(Route("ListGraphs", context, engine_.queries(), request),
                            handlers::ListGraphs(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* DropGraph(Context* context, const v1::DropGraphRequest* request,
                                      v1::Graph* reply) override {
    return new UnaryReactor(Route("DropGraph", context, engine_.writes(), request),
                            handlers::DropGraph(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* Write(Context* context, const v1::WriteRequest* request,
                                  v1::WriteResponse* reply) override {
    return new UnaryReactor(Route("Write", context, engine_.writes(), request),
                            handlers::Write(engine_), *request, *reply);
  }

  grpc::ServerBidiReactor<v1::WriteRequest, v1::WriteResponse>* StreamWrites(
      Context* context) override {
    return new ExchangeReactor(Route("StreamWrites", context, engine_.writes()),
                               handlers::Write(engine_));
  }

  grpc::ServerUnaryReactor* PurgeGraph(Context* context, const v1::PurgeGraphRequest* request,
                                       v1::PurgeGraphResponse* /*reply*/) override {
    return new UnaryReactor(Route("PurgeGraph", context, engine_.purges(), request),
                            handlers::PurgeGraph(engine_, *request));
  }

  grpc::ServerUnaryReactor* ListNeighbors(Context* context, const v1::ListNeighborsRequest* request,
                                          v1::ListNeighborsResponse* reply) override {
    return new UnaryReactor(Route("ListNeighbors", context, engine_.queries(), request),
                            handlers::ListNeighbors(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* Recommend(Context* context, const v1::RecommendRequest* request,
                                      v1::RecommendResponse* reply) override {
    return new UnaryReactor(Route("Recommend", context, engine_.queries(), request),
                            handlers::Recommend(engine_, *request, *reply));
  }

  grpc::ServerWriteReactor<v1::Recommendations>* BatchRecommend(
      Context* context, const v1::BatchRecommendRequest* request) override {
    return new WriteReactor(Route("BatchRecommend", context, engine_.queries(), request),
                            handlers::BatchRecommend(engine_, *request));
  }

  grpc::ServerWriteReactor<v1::PageRankResponse>* PageRank(
      Context* context, const v1::PageRankRequest* request) override {
    return new WriteReactor(Route("PageRank", context, engine_.queries(), request),
                            handlers::PageRank(engine_, *request));
  }

  grpc::ServerUnaryReactor* Embed(Context* context, const v1::EmbedRequest* request,
                                  v1::EmbedResponse* reply) override {
    return new UnaryReactor(Route("Embed", context, engine_.queries(), request),
                            handlers::Embed(engine_, *request, *reply));
  }

  grpc::ServerWriteReactor<v1::Embeddings>* BatchEmbed(
      Context* context, const v1::BatchEmbedRequest* request) override {
    return new WriteReactor(Route("BatchEmbed", context, engine_.queries(), request),
                            handlers::BatchEmbed(engine_, *request));
  }

  grpc::ServerWriteReactor<v1::Embeddings>* EmbedAll(Context* context,
                                                     const v1::EmbedAllRequest* request) override {
    return new WriteReactor(Route("EmbedAll", context, engine_.heavy(), request),
                            handlers::EmbedAll(engine_, *request));
  }

  grpc::ServerWriteReactor<v1::Links>* ScoreLinks(Context* context,
                                                  const v1::ScoreLinksRequest* request) override {
    return new WriteReactor(Route("ScoreLinks", context, engine_.queries(), request),
                            handlers::ScoreLinks(engine_, *request));
  }

  grpc::ServerUnaryReactor* DescribeGraph(Context* context, const v1::DescribeGraphRequest* request,
                                          v1::Signature* reply) override {
    return new UnaryReactor(
        Route("DescribeGraph", context, engine_.heavy(), request),
        WithinCall(engine_, handlers::DescribeGraph(engine_, *request), *reply));
  }

  grpc::ServerUnaryReactor* CompareGraphs(Context* context, const v1::CompareGraphsRequest* request,
                                          v1::CompareGraphsResponse* reply) override {
    return new UnaryReactor(
        Route("CompareGraphs", context, engine_.heavy(), request),
        WithinCall(engine_, handlers::CompareGraphs(engine_, *request), *reply));
  }

  grpc::ServerUnaryReactor* FindNearestGraphs(Context* context,
                                              const v1::FindNearestGraphsRequest* request,
                                              v1::FindNearestGraphsResponse* reply) override {
    return new UnaryReactor(
        Route("FindNearestGraphs", context, engine_.heavy(), request),
        WithinCall(engine_, handlers::FindNearestGraphs(engine_, *request), *reply));
  }

  grpc::ServerUnaryReactor* MeasureDrift(Context* context, const v1::MeasureDriftRequest* request,
                                         v1::MeasureDriftResponse* reply) override {
    return new UnaryReactor(Route("MeasureDrift", context, engine_.heavy(), request),
                            WithinCall(engine_, handlers::MeasureDrift(engine_, *request), *reply));
  }

  grpc::ServerWriteReactor<v1::Signatures>* DescribeCollection(
      Context* context, const v1::DescribeCollectionRequest* request) override {
    return new WriteReactor(Route("DescribeCollection", context, engine_.heavy(), request),
                            handlers::DescribeCollection(engine_, *request));
  }

  grpc::ServerReadReactor<v1::DescribePointsRequest>* DescribePoints(
      Context* context, v1::Signature* reply) override {
    return new ReadReactor(Route("DescribePoints", context, engine_.heavy()),
                           handlers::DescribePoints(engine_, *reply));
  }

  grpc::ServerUnaryReactor* CompareSignatures(Context* context,
                                              const v1::CompareSignaturesRequest* request,
                                              v1::CompareSignaturesResponse* reply) override {
    return new UnaryReactor(Route("CompareSignatures", context, engine_.queries(), request),
                            handlers::CompareSignatures(*request, *reply));
  }

  grpc::ServerUnaryReactor* TrainModel(Context* context, const v1::TrainModelRequest* request,
                                       v1::Job* reply) override {
    return new UnaryReactor(Route("TrainModel", context, engine_.writes(), request),
                            handlers::TrainModel(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* PublishModel(Context* context, const v1::PublishModelRequest* request,
                                         v1::Model* reply) override {
    return new UnaryReactor(Route("PublishModel", context, engine_.imports(), request),
                            handlers::PublishModel(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* GetModel(Context* context, const v1::GetModelRequest* request,
                                     v1::Model* reply) override {
    return new UnaryReactor(Route("GetModel", context, engine_.queries(), request),
                            handlers::GetModel(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* ListModels(Context* context, const v1::ListModelsRequest* request,
                                       v1::ListModelsResponse* reply) override {
    return new UnaryReactor(Route("ListModels", context, engine_.queries(), request),
                            handlers::ListModels(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* DropModel(Context* context, const v1::DropModelRequest* request,
                                      v1::Model* reply) override {
    return new UnaryReactor(Route("DropModel", context, engine_.writes(), request),
                            handlers::DropModel(engine_, *request, *reply));
  }

  grpc::ServerWriteReactor<v1::FindNearestNodesResponse>* FindNearestNodes(
      Context* context, const v1::FindNearestNodesRequest* request) override {
    return new WriteReactor(Route("FindNearestNodes", context, engine_.heavy(), request),
                            handlers::FindNearestNodes(engine_, *request));
  }

  grpc::ServerReadReactor<v1::ImportFeaturesRequest>* ImportFeatures(
      Context* context, v1::ImportFeaturesResponse* reply) override {
    return new ReadReactor(Route("ImportFeatures", context, engine_.imports()),
                           handlers::ImportFeatures(engine_, *reply));
  }

  grpc::ServerUnaryReactor* DropFeatures(Context* context, const v1::DropFeaturesRequest* request,
                                         v1::DropFeaturesResponse* reply) override {
    return new UnaryReactor(Route("DropFeatures", context, engine_.writes(), request),
                            handlers::DropFeatures(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* StartJob(Context* context, const v1::StartJobRequest* request,
                                     v1::Job* reply) override {
    return new UnaryReactor(Route("StartJob", context, engine_.writes(), request),
                            handlers::StartJob(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* GetJob(Context* context, const v1::GetJobRequest* request,
                                   v1::Job* reply) override {
    return new UnaryReactor(Route("GetJob", context, engine_.queries(), request),
                            handlers::GetJob(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* ListJobs(Context* context, const v1::ListJobsRequest* request,
                                     v1::ListJobsResponse* reply) override {
    return new UnaryReactor(Route("ListJobs", context, engine_.queries(), request),
                            handlers::ListJobs(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* CancelJob(Context* context, const v1::CancelJobRequest* request,
                                      v1::Job* reply) override {
    return new UnaryReactor(
        Route("CancelJob", context, engine_.writes(), request),
        handlers::CancelJob(engine_, *request, RoleOf(*context) >= Role::kWrite, *reply));
  }

  grpc::ServerUnaryReactor* CreateBackup(Context* context, const v1::CreateBackupRequest* request,
                                         v1::Backup* reply) override {
    return new UnaryReactor(Route("CreateBackup", context, engine_.copies(), request),
                            handlers::CreateBackup(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* ListBackups(Context* context, const v1::ListBackupsRequest* request,
                                        v1::ListBackupsResponse* reply) override {
    return new UnaryReactor(Route("ListBackups", context, engine_.copies(), request),
                            handlers::ListBackups(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* VerifyBackup(Context* context, const v1::VerifyBackupRequest* request,
                                         v1::Backup* reply) override {
    return new UnaryReactor(Route("VerifyBackup", context, engine_.copies(), request),
                            handlers::VerifyBackup(engine_, *request, *reply));
  }

  grpc::ServerUnaryReactor* DeleteBackup(Context* context, const v1::DeleteBackupRequest* request,
                                         v1::DeleteBackupResponse* /*reply*/) override {
    return new UnaryReactor(Route("DeleteBackup", context, engine_.copies(), request),
                            handlers::DeleteBackup(engine_, *request));
  }

 private:
  Call::Route Route(std::string_view method, Context* context, WorkerPool& pool,
                    const google::protobuf::Message* request = nullptr) {
    return {method, pool, metrics_, admission_, *context, request};
  }

  Role RoleOf(const Context& context) const {
    const auto found = context.client_metadata().find("authorization");
    if (found == context.client_metadata().end()) return gate_.RoleOf("");
    return gate_.RoleOf({found->second.data(), found->second.size()});
  }

  Engine& engine_;
  Metrics& metrics_;
  Admission& admission_;
  const Gate& gate_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RPC_SERVICE_H_
