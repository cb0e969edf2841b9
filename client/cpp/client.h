#ifndef SNAPGRAPH_CLIENT_CPP_CLIENT_H_
#define SNAPGRAPH_CLIENT_CPP_CLIENT_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/cpp/options.h"
#include "snapgraph/v1/snapgraph.pb.h"

namespace snapgraph {

// A blocking client for one server, or for several. It hides batching, paging and a cluster's
// failover. The .proto files
// document the messages and the status codes, and ReasonOf() in base/reason.h gives an error's
// reason. It connects on first use, and reconnects as needed. Thread-safe, and cheap to copy:
// copies share the connection.
class Client {
 public:
  // An import under way. Nothing changes unless Commit() succeeds; destroying it before then
  // abandons the import. One thread at a time.
  class Import {
   public:
    virtual ~Import() = default;

    // Edges are sent in batches, so the server's refusal of one may surface on a later call. After
    // an error, every call returns that error.
    virtual absl::Status Add(std::string_view source, std::string_view target, float weight) = 0;
    // If the header is timed. `time` is in milliseconds since 1970, and `event` may be empty.
    virtual absl::Status AddEvent(std::string_view source, std::string_view target, float weight,
                                  int64_t time, std::string_view event) = 0;
    virtual absl::Status AddNode(std::string_view key, bool hidden) = 0;

    // Instead of those, if the header has a file: its next bytes, which are sent at once.
    virtual absl::Status AddData(std::string_view bytes) = 0;

    virtual absl::Status NextFile(std::string_view name) = 0;
    virtual absl::StatusOr<v1::ImportGraphResponse> Commit() = 0;
  };

  // Batches over one call, which saves each the cost of starting one. One thread at a time.
  class WriteStream {
   public:
    virtual ~WriteStream() = default;

    // Returns when the batch is durable. After an error, every call returns that error.
    virtual absl::StatusOr<v1::WriteResponse> Write(const v1::WriteRequest& request) = 0;
  };

  // Receives each message of a stream. An error cancels the call, which then returns it.
  template <class Message>
  using Sink = absl::FunctionRef<absl::Status(const Message&)>;

  // If the options are bad, as with a file that cannot be read, every call says so.
  explicit Client(ClientOptions options = {});

  // If the header has kinds, each key must have one, unless `allow_keys_without_kind` is set.
  absl::StatusOr<std::unique_ptr<Import>> BeginImport(const v1::ImportGraphRequest::Header& header,
                                                      bool allow_keys_without_kind = false) const;
  absl::Status ExportGraph(std::string_view graph, Sink<v1::ExportGraphResponse> sink) const;
  absl::StatusOr<v1::Graph> CreateGraph(const v1::CreateGraphRequest& request) const;
  absl::StatusOr<v1::Graph> ConfigureGraph(const v1::ConfigureGraphRequest& request) const;
  absl::StatusOr<v1::Graph> GetGraph(std::string_view graph) const;
  absl::StatusOr<std::vector<v1::Graph>> ListGraphs() const;
  absl::StatusOr<v1::Graph> DropGraph(std::string_view graph) const;

  absl::StatusOr<v1::WriteResponse> Write(const v1::WriteRequest& request) const;
  std::unique_ptr<WriteStream> BeginWrites() const;
  // In a cluster, `report` tells which servers and which part of the log may still hold the data.
  absl::Status PurgeGraph(std::string_view graph, v1::PurgeGraphResponse* report = nullptr,
                          bool unpin = false) const;

  // `produce` passes the file's bytes to the sink that it is given. If it fails, nothing is
  // changed.
  absl::StatusOr<v1::ImportAttributesResponse> ImportAttributes(
      const v1::ImportAttributesRequest::Header& header,
      absl::FunctionRef<absl::Status(Sink<std::string_view>)> produce) const;
  absl::Status ListNodes(const v1::ListNodesRequest& request,
                         Sink<v1::ListNodesResponse> sink) const;

  // One page.
  absl::StatusOr<v1::ListNeighborsResponse> ListNeighbors(
      const v1::ListNeighborsRequest& request) const;

  absl::StatusOr<v1::RecommendResponse> Recommend(const v1::RecommendRequest& request) const;
  absl::Status BatchRecommend(const v1::BatchRecommendRequest& request,
                              Sink<v1::Recommendations> sink) const;

  absl::StatusOr<v1::TrendingResponse> Trending(const v1::TrendingRequest& request) const;
  absl::StatusOr<v1::Job> Evaluate(const v1::EvaluateRequest& request) const;
  absl::StatusOr<v1::Job> Tune(const v1::TuneRequest& request) const;
  // All results, in one message.
  absl::StatusOr<v1::PageRankResponse> PageRank(const v1::PageRankRequest& request) const;
  absl::Status BatchPageRank(const v1::BatchPageRankRequest& request,
                             Sink<v1::PageRanks> sink) const;
  absl::StatusOr<v1::Community> FindCommunity(const v1::FindCommunityRequest& request) const;

  absl::StatusOr<v1::EmbedResponse> Embed(const v1::EmbedRequest& request) const;
  absl::Status BatchEmbed(const v1::BatchEmbedRequest& request, Sink<v1::Embeddings> sink) const;
  absl::Status EmbedAll(const v1::EmbedAllRequest& request, Sink<v1::Embeddings> sink) const;
  absl::Status ScoreLinks(const v1::ScoreLinksRequest& request, Sink<v1::Links> sink) const;

  absl::StatusOr<v1::Signature> DescribeGraph(const v1::DescribeGraphRequest& request) const;
  absl::StatusOr<v1::CompareGraphsResponse> CompareGraphs(
      const v1::CompareGraphsRequest& request) const;
  absl::StatusOr<v1::FindNearestGraphsResponse> FindNearestGraphs(
      const v1::FindNearestGraphsRequest& request) const;
  absl::StatusOr<v1::MeasureDriftResponse> MeasureDrift(
      const v1::MeasureDriftRequest& request) const;
  absl::StatusOr<v1::CompareSignaturesResponse> CompareSignatures(
      const v1::CompareSignaturesRequest& request) const;
  absl::Status DescribeCollection(const v1::DescribeCollectionRequest& request,
                                  Sink<v1::Signatures> sink) const;

  absl::Status DescribeParts(const v1::DescribePartsRequest& request,
                             Sink<v1::Signatures> sink) const;

  // `values` are the header's points, one after another.
  absl::StatusOr<v1::Signature> DescribePoints(const v1::DescribePointsRequest::Header& header,
                                               std::span<const float> values) const;

  absl::StatusOr<v1::Job> TrainModel(const v1::TrainModelRequest& request) const;
  absl::StatusOr<v1::Model> PublishModel(std::string_view graph, std::string_view model) const;
  absl::StatusOr<v1::Model> GetModel(std::string_view graph, std::string_view model) const;
  absl::StatusOr<std::vector<v1::Model>> ListModels(std::string_view graph) const;
  absl::StatusOr<v1::Model> DropModel(std::string_view graph, std::string_view model) const;
  absl::Status FindNearestNodes(const v1::FindNearestNodesRequest& request,
                                Sink<v1::FindNearestNodesResponse> sink) const;

  // `produce` passes each row to the sink that it is given. If it fails, nothing is changed.
  using FeatureRow = v1::ImportFeaturesRequest::Row;
  absl::StatusOr<v1::ImportFeaturesResponse> ImportFeatures(
      std::string_view graph, absl::FunctionRef<absl::Status(Sink<FeatureRow>)> produce) const;
  absl::StatusOr<v1::DropFeaturesResponse> DropFeatures(std::string_view graph) const;

  absl::StatusOr<v1::Job> StartJob(const v1::StartJobRequest& request) const;
  absl::StatusOr<v1::Job> GetJob(uint64_t id) const;
  absl::StatusOr<std::vector<v1::Job>> ListJobs() const;
  absl::StatusOr<v1::Job> CancelJob(uint64_t id) const;

  // Polls a job until it has ended, in whatever state, and shows `watch` each state before that. An
  // error of the watcher's ends the wait and not the job.
  absl::StatusOr<v1::Job> AwaitJob(uint64_t id, Sink<v1::Job> watch) const;

  absl::StatusOr<v1::Backup> CreateBackup(const v1::CreateBackupRequest& request) const;
  absl::StatusOr<std::vector<v1::Backup>> ListBackups() const;
  absl::StatusOr<v1::Backup> VerifyBackup(const v1::VerifyBackupRequest& request) const;
  absl::Status DeleteBackup(uint64_t id) const;

  absl::StatusOr<v1::Feed> AttachFeed(const v1::AttachFeedRequest& request) const;
  absl::Status DetachFeed(std::string_view graph, std::string_view topic) const;
  absl::StatusOr<std::vector<v1::Feed>> ListFeeds(std::string_view graph) const;

  absl::StatusOr<v1::Lease> PinGraph(const v1::PinGraphRequest& request) const;
  absl::StatusOr<std::vector<v1::Lease>> ListLeases() const;
  absl::Status UnpinGraph(uint64_t lease) const;

  absl::StatusOr<v1::Cluster> GetCluster() const;
  absl::StatusOr<v1::Cluster> ForgetMember(std::string_view name) const;
  absl::Status CopyStore(Sink<v1::CopyStoreResponse> sink) const;

  // The highest position of a cluster's log that this client has seen, for ClientOptions::position.
  uint64_t position() const;
  // Whether a server has answered as a member of a cluster.
  bool is_cluster() const;

  // False while the server drains, or is behind its cluster.
  absl::StatusOr<bool> IsReady() const;

 private:
  class Connection;
  template <class Request, class Reply>
  class Upload;
  class ImportStream;
  class WriteCall;

  std::shared_ptr<Connection> connection_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_CLIENT_CPP_CLIENT_H_
