#include "client/cpp/client.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "client/cpp/connection.h"

namespace snapgraph {

Client::Client(ClientOptions options)
    : connection_(std::make_shared<Connection>(std::move(options))) {}

absl::Status Client::ExportGraph(std::string_view graph, Sink<v1::ExportGraphResponse> sink) const {
  v1::ExportGraphRequest request;
  request.set_graph(std::string(graph));
  return connection_->Stream(&Stub::ExportGraph, request, sink);
}

absl::StatusOr<v1::Graph> Client::CreateGraph(const v1::CreateGraphRequest& request) const {
  return connection_->Call(&Stub::CreateGraph, request);
}

absl::StatusOr<v1::Graph> Client::ConfigureGraph(const v1::ConfigureGraphRequest& request) const {
  return connection_->Call(&Stub::ConfigureGraph, request);
}

absl::StatusOr<v1::Graph> Client::GetGraph(std::string_view graph) const {
  v1::GetGraphRequest request;
  request.set_graph(std::string(graph));
  return connection_->Call(&Stub::GetGraph, request);
}

absl::StatusOr<std::vector<v1::Graph>> Client::ListGraphs() const {
  return connection_->ListAll(&Stub::ListGraphs, &v1::ListGraphsResponse::graphs);
}

absl::StatusOr<v1::Graph> Client::DropGraph(std::string_view graph) const {
  v1::DropGraphRequest request;
  request.set_graph(std::string(graph));
  return connection_->Call(&Stub::DropGraph, request);
}

absl::StatusOr<v1::WriteResponse> Client::Write(const v1::WriteRequest& request) const {
  if (!request.request_id().empty() || !connection_->AskIsCluster())
    return connection_->Call(&Stub::Write, request);
  return connection_->Call(&Stub::Write, WithRequestId(request));
}

absl::Status Client::PurgeGraph(std::string_view graph, v1::PurgeGraphResponse* report,
                                bool unpin) const {
  v1::PurgeGraphRequest request;
  request.set_unpin(unpin);
  request.set_graph(std::string(graph));
  SG_ASSIGN_OR_RETURN(v1::PurgeGraphResponse reply, connection_->Call(&Stub::PurgeGraph, request));
  if (report != nullptr) *report = std::move(reply);
  return absl::OkStatus();
}

absl::StatusOr<v1::ListNeighborsResponse> Client::ListNeighbors(
    const v1::ListNeighborsRequest& request) const {
  return connection_->Call(&Stub::ListNeighbors, request);
}

absl::StatusOr<v1::RecommendResponse> Client::Recommend(const v1::RecommendRequest& request) const {
  return connection_->Call(&Stub::Recommend, request);
}

absl::Status Client::BatchRecommend(const v1::BatchRecommendRequest& request,
                                    Sink<v1::Recommendations> sink) const {
  return connection_->Stream(&Stub::BatchRecommend, request, sink);
}

absl::Status Client::ListNodes(const v1::ListNodesRequest& request,
                               Sink<v1::ListNodesResponse> sink) const {
  return connection_->Stream(&Stub::ListNodes, request, sink);
}

absl::StatusOr<v1::TrendingResponse> Client::Trending(const v1::TrendingRequest& request) const {
  return connection_->Call(&Stub::Trending, request);
}

absl::StatusOr<v1::Job> Client::Evaluate(const v1::EvaluateRequest& request) const {
  return connection_->Call(&Stub::Evaluate, request);
}

absl::StatusOr<v1::Job> Client::Tune(const v1::TuneRequest& request) const {
  return connection_->Call(&Stub::Tune, request);
}

absl::StatusOr<v1::PageRankResponse> Client::PageRank(const v1::PageRankRequest& request) const {
  v1::PageRankResponse all;
  SG_RETURN_IF_ERROR(
      connection_->Stream(&Stub::PageRank, request, [&](const v1::PageRankResponse& part) {
        all.MergeFrom(part);
        return absl::OkStatus();
      }));
  return all;
}

absl::Status Client::BatchPageRank(const v1::BatchPageRankRequest& request,
                                   Sink<v1::PageRanks> sink) const {
  return connection_->Stream(&Stub::BatchPageRank, request, sink);
}

absl::StatusOr<v1::Community> Client::FindCommunity(const v1::FindCommunityRequest& request) const {
  return connection_->Call(&Stub::FindCommunity, request);
}

absl::Status Client::DescribeParts(const v1::DescribePartsRequest& request,
                                   Sink<v1::Signatures> sink) const {
  return connection_->Stream(&Stub::DescribeParts, request, sink);
}

absl::StatusOr<v1::EmbedResponse> Client::Embed(const v1::EmbedRequest& request) const {
  return connection_->Call(&Stub::Embed, request);
}

absl::Status Client::BatchEmbed(const v1::BatchEmbedRequest& request,
                                Sink<v1::Embeddings> sink) const {
  return connection_->Stream(&Stub::BatchEmbed, request, sink);
}

absl::Status Client::EmbedAll(const v1::EmbedAllRequest& request, Sink<v1::Embeddings> sink) const {
  return connection_->Stream(&Stub::EmbedAll, request, sink);
}

absl::Status Client::ScoreLinks(const v1::ScoreLinksRequest& request, Sink<v1::Links> sink) const {
  return connection_->Stream(&Stub::ScoreLinks, request, sink);
}

absl::StatusOr<v1::Signature> Client::DescribeGraph(const v1::DescribeGraphRequest& request) const {
  return connection_->Call(&Stub::DescribeGraph, request);
}

absl::StatusOr<v1::CompareGraphsResponse> Client::CompareGraphs(
    const v1::CompareGraphsRequest& request) const {
  return connection_->Call(&Stub::CompareGraphs, request);
}

absl::StatusOr<v1::FindNearestGraphsResponse> Client::FindNearestGraphs(
    const v1::FindNearestGraphsRequest& request) const {
  return connection_->Call(&Stub::FindNearestGraphs, request);
}

absl::StatusOr<v1::MeasureDriftResponse> Client::MeasureDrift(
    const v1::MeasureDriftRequest& request) const {
  return connection_->Call(&Stub::MeasureDrift, request);
}

absl::StatusOr<v1::CompareSignaturesResponse> Client::CompareSignatures(
    const v1::CompareSignaturesRequest& request) const {
  return connection_->Call(&Stub::CompareSignatures, request);
}

absl::StatusOr<v1::Job> Client::StartJob(const v1::StartJobRequest& request) const {
  return connection_->Call(&Stub::StartJob, request);
}

absl::StatusOr<v1::Job> Client::GetJob(uint64_t id) const {
  v1::GetJobRequest request;
  request.set_id(id);
  return connection_->Call(&Stub::GetJob, request);
}

absl::StatusOr<v1::Job> Client::CancelJob(uint64_t id) const {
  v1::CancelJobRequest request;
  request.set_id(id);
  return connection_->Call(&Stub::CancelJob, request);
}

absl::StatusOr<std::vector<v1::Job>> Client::ListJobs() const {
  return connection_->ListAll(&Stub::ListJobs, &v1::ListJobsResponse::jobs);
}

absl::StatusOr<v1::Job> Client::AwaitJob(uint64_t id, Sink<v1::Job> watch) const {
  using std::chrono::milliseconds;
  for (milliseconds pause(2);; pause = std::min(2 * pause, milliseconds(100))) {
    SG_ASSIGN_OR_RETURN(v1::Job job, GetJob(id));
    if (job.state() != v1::Job::STATE_QUEUED && job.state() != v1::Job::STATE_RUNNING) return job;
    SG_RETURN_IF_ERROR(watch(job));
    std::this_thread::sleep_for(pause);
  }
}

absl::Status Client::DescribeCollection(const v1::DescribeCollectionRequest& request,
                                        Sink<v1::Signatures> sink) const {
  return connection_->Stream(&Stub::DescribeCollection, request, sink);
}

absl::StatusOr<v1::Backup> Client::CreateBackup(const v1::CreateBackupRequest& request) const {
  return connection_->Call(&Stub::CreateBackup, request);
}

absl::StatusOr<std::vector<v1::Backup>> Client::ListBackups() const {
  return connection_->ListAll(&Stub::ListBackups, &v1::ListBackupsResponse::backups);
}

absl::StatusOr<v1::Backup> Client::VerifyBackup(const v1::VerifyBackupRequest& request) const {
  return connection_->Call(&Stub::VerifyBackup, request);
}

absl::Status Client::DeleteBackup(uint64_t id) const {
  v1::DeleteBackupRequest request;
  request.set_id(id);
  return connection_->Call(&Stub::DeleteBackup, request).status();
}

}  // namespace snapgraph
