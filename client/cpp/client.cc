#include "client/cpp/client.h"

#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <thread>
#include <type_traits>
#include <utility>

#include "base/node_key.h"
#include "base/reason.h"
#include "base/status.h"
#include "base/text.h"
#include "snapgraph/v1/snapgraph.grpc.pb.h"

namespace snapgraph {
namespace {

using Stub = v1::Snapgraph::Stub;

// A server cannot parse a message whose text is not UTF-8, so it could not say what is wrong.
absl::Status ValidateText(const google::protobuf::Message& message) {
  using Field = google::protobuf::FieldDescriptor;
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const Field*> fields;
  reflection.ListFields(message, &fields);
  for (const Field* field : fields) {
    if (field->type() != Field::TYPE_STRING && field->type() != Field::TYPE_MESSAGE) continue;
    const bool many = field->is_repeated();
    for (int i = 0; i < (many ? reflection.FieldSize(message, field) : 1); ++i) {
      if (field->type() == Field::TYPE_STRING) {
        SG_RETURN_IF_ERROR(ValidateUtf8(many ? reflection.GetRepeatedString(message, field, i)
                                             : reflection.GetString(message, field)));
      } else {
        SG_RETURN_IF_ERROR(ValidateText(many ? reflection.GetRepeatedMessage(message, field, i)
                                             : reflection.GetMessage(message, field)));
      }
    }
  }
  return absl::OkStatus();
}

std::shared_ptr<grpc::Channel> Connect(const std::string& address) {
  grpc::ChannelArguments arguments;
  // gRPC would send even loopback calls, unencrypted, through $http_proxy.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

}  // namespace

class Client::Connection {
 public:
  explicit Connection(ClientOptions options)
      : options_(std::move(options)), channel_(Connect(options_.address)), stub_(channel_) {}

  Stub& stub() { return stub_; }

  void SetDeadline(grpc::ClientContext& context) const {
    if (options_.timeout)
      context.set_deadline(std::chrono::system_clock::now() + *options_.timeout);
  }

  absl::Status Convert(const grpc::Status& status, const grpc::ClientContext& context) const {
    if (status.ok()) return absl::OkStatus();
    const auto code = static_cast<absl::StatusCode>(status.error_code());
    const auto& trailers = context.GetServerTrailingMetadata();
    if (const auto reason = trailers.find(kReasonKey); reason != trailers.end())
      return WithReason({reason->second.data(), reason->second.size()},
                        {code, status.error_message()});
    if (code == absl::StatusCode::kUnavailable && channel_->GetState(false) != GRPC_CHANNEL_READY) {
      return Error(code, "no server answers at %s; start snapgraphd, or check the address (%s)",
                   Quoted(options_.address), status.error_message());
    }
    if (code == absl::StatusCode::kDeadlineExceeded) {
      return Error(code, "the call did not finish within its timeout; allow more, or ask for less");
    }
    return {code, status.error_message()};
  }

  template <class Request, class Reply>
  absl::StatusOr<Reply> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                          Reply*),
                             const Request& request) {
    SG_RETURN_IF_ERROR(ValidateText(request));
    grpc::ClientContext context;
    SetDeadline(context);
    Reply reply;
    SG_RETURN_IF_ERROR(Convert((stub_.*method)(&context, request, &reply), context));
    return reply;
  }

  template <class Request, class Reply, class Item>
  absl::StatusOr<std::vector<Item>> ListAll(
      grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Reply*),
      const google::protobuf::RepeatedPtrField<Item>& (Reply::*field)() const) {
    std::vector<Item> items;
    Request request;
    do {
      SG_ASSIGN_OR_RETURN(const Reply page, Call(method, request));
      items.insert(items.end(), (page.*field)().begin(), (page.*field)().end());
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    return items;
  }

  template <class Request, class Reply>
  absl::Status Stream(std::unique_ptr<grpc::ClientReader<Reply>> (Stub::*method)(
                          grpc::ClientContext*, const Request&),
                      const Request& request, std::type_identity_t<Sink<Reply>> sink) {
    SG_RETURN_IF_ERROR(ValidateText(request));
    grpc::ClientContext context;
    SetDeadline(context);
    const auto reader = (stub_.*method)(&context, request);
    absl::Status status;
    for (Reply reply; status.ok() && reader->Read(&reply);) status = sink(reply);
    if (!status.ok()) context.TryCancel();
    status.Update(Convert(reader->Finish(), context));
    return status;
  }

 private:
  const ClientOptions options_;
  const std::shared_ptr<grpc::Channel> channel_;
  Stub stub_;
};

class Client::ImportStream final : public Client::Import {
 public:
  explicit ImportStream(std::shared_ptr<Connection> connection)
      : connection_(std::move(connection)) {
    connection_->SetDeadline(context_);
    writer_ = connection_->stub().ImportGraph(&context_, &reply_);
  }

  ~ImportStream() override {
    if (writer_) Abandon(absl::CancelledError()).IgnoreError();
  }

  absl::Status Send(const v1::ImportGraphRequest& message) {
    // A write fails when the call is over, and only Finish() tells why.
    if (writer_ && !writer_->Write(message)) Finish().IgnoreError();
    return status_;
  }

  absl::Status Add(std::string_view source, std::string_view target, float weight) override {
    if (!writer_) return status_;
    for (const std::string_view key : {source, target}) {
      if (absl::Status status = ValidateKey(key); !status.ok()) return Abandon(std::move(status));
    }
    v1::ImportGraphRequest::Edges& edges = *batch_.mutable_edges();
    edges.add_sources()->assign(source);
    edges.add_targets()->assign(target);
    edges.add_weights(weight);
    batch_bytes_ += source.size() + target.size() + 8;
    return batch_bytes_ < kBatchBytes ? absl::OkStatus() : SendBatch();
  }

  absl::Status AddNode(std::string_view key, bool hidden) override {
    if (!writer_) return status_;
    if (absl::Status status = ValidateKey(key); !status.ok()) return Abandon(std::move(status));
    v1::ImportGraphRequest::Edges& edges = *batch_.mutable_edges();
    (hidden ? edges.add_hidden() : edges.add_nodes())->assign(key);
    batch_bytes_ += key.size() + 2;
    return batch_bytes_ < kBatchBytes ? absl::OkStatus() : SendBatch();
  }

  absl::Status AddData(std::string_view bytes) override {
    for (v1::ImportGraphRequest message; !bytes.empty();
         bytes.remove_prefix(message.data().size())) {
      message.mutable_data()->assign(bytes.substr(0, kBatchBytes));
      SG_RETURN_IF_ERROR(Send(message));
    }
    return status_;
  }

  absl::StatusOr<v1::ImportGraphResponse> Commit() override {
    SG_RETURN_IF_ERROR(SendBatch());
    v1::ImportGraphRequest commit;
    commit.mutable_commit();
    writer_->WriteLast(commit, {});
    SG_RETURN_IF_ERROR(Finish());
    return std::move(reply_);
  }

 private:
  static constexpr size_t kBatchBytes = size_t{256} << 10;

  absl::Status SendBatch() {
    if (batch_bytes_ == 0) return status_;
    v1::ImportGraphRequest::Edges& edges = *batch_.mutable_edges();
    SG_RETURN_IF_ERROR(Send(batch_));
    edges.Clear();  // Keeps its strings for the next batch.
    batch_bytes_ = 0;
    return absl::OkStatus();
  }

  absl::Status Finish() {
    absl::Status result = connection_->Convert(std::exchange(writer_, nullptr)->Finish(), context_);
    status_ = result.ok() ? absl::FailedPreconditionError("the import has ended") : result;
    return result;
  }

  absl::Status Abandon(absl::Status cause) {
    context_.TryCancel();
    Finish().IgnoreError();
    return status_ = std::move(cause);
  }

  const std::shared_ptr<Connection> connection_;
  grpc::ClientContext context_;
  v1::ImportGraphResponse reply_;
  std::unique_ptr<grpc::ClientWriter<v1::ImportGraphRequest>> writer_;  // Null once it has ended.
  absl::Status status_;                                                 // Not OK once it has ended.
  v1::ImportGraphRequest batch_;
  size_t batch_bytes_ = 0;
};

class Client::WriteCall final : public Client::WriteStream {
 public:
  explicit WriteCall(std::shared_ptr<Connection> connection) : connection_(std::move(connection)) {
    connection_->SetDeadline(context_);
    stream_ = connection_->stub().StreamWrites(&context_);
  }

  ~WriteCall() override {
    if (!status_.ok()) return;
    stream_->WritesDone();
    stream_->Finish();
  }

  absl::StatusOr<v1::WriteResponse> Write(const v1::WriteRequest& request) override {
    SG_RETURN_IF_ERROR(status_);
    if (absl::Status status = ValidateText(request); !status.ok()) {
      context_.TryCancel();
      stream_->Finish();
      return status_ = std::move(status);
    }
    v1::WriteResponse reply;
    if (stream_->Write(request) && stream_->Read(&reply)) return reply;
    status_ = connection_->Convert(stream_->Finish(), context_);
    status_.Update(absl::UnavailableError("the server ended the stream without an answer"));
    return status_;
  }

 private:
  const std::shared_ptr<Connection> connection_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::WriteRequest, v1::WriteResponse>> stream_;
  absl::Status status_;  // Not OK once it has ended.
};

Client::Client(ClientOptions options)
    : connection_(std::make_shared<Connection>(std::move(options))) {}

absl::StatusOr<std::unique_ptr<Client::Import>> Client::BeginImport(
    const v1::ImportGraphRequest::Header& header) const {
  SG_RETURN_IF_ERROR(ValidateText(header));
  auto stream = std::make_unique<ImportStream>(connection_);
  v1::ImportGraphRequest message;
  *message.mutable_header() = header;
  SG_RETURN_IF_ERROR(stream->Send(message));
  return stream;
}

absl::Status Client::ExportGraph(std::string_view graph, Sink<v1::ExportGraphResponse> sink) const {
  v1::ExportGraphRequest request;
  request.set_graph(std::string(graph));
  return connection_->Stream(&Stub::ExportGraph, request, sink);
}

absl::StatusOr<v1::Graph> Client::CreateGraph(const v1::CreateGraphRequest& request) const {
  return connection_->Call(&Stub::CreateGraph, request);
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
  return connection_->Call(&Stub::Write, request);
}

std::unique_ptr<Client::WriteStream> Client::BeginWrites() const {
  return std::make_unique<WriteCall>(connection_);
}

absl::Status Client::PurgeGraph(std::string_view graph) const {
  v1::PurgeGraphRequest request;
  request.set_graph(std::string(graph));
  return connection_->Call(&Stub::PurgeGraph, request).status();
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

absl::StatusOr<v1::PageRankResponse> Client::PageRank(const v1::PageRankRequest& request) const {
  v1::PageRankResponse all;
  SG_RETURN_IF_ERROR(
      connection_->Stream(&Stub::PageRank, request, [&](const v1::PageRankResponse& part) {
        all.MergeFrom(part);
        return absl::OkStatus();
      }));
  return all;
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

absl::StatusOr<v1::Signature> Client::DescribePoints(
    const v1::DescribePointsRequest::Header& header, std::span<const float> values) const {
  constexpr size_t kBatchValues = size_t{1} << 18;
  if (values.size() != header.points() * header.dim()) {
    return InvalidArgument("%d values are not %d points of %d dimensions", values.size(),
                           header.points(), header.dim());
  }
  grpc::ClientContext context;
  connection_->SetDeadline(context);
  v1::Signature reply;
  const auto writer = connection_->stub().DescribePoints(&context, &reply);
  v1::DescribePointsRequest message;
  *message.mutable_header() = header;
  // A write fails when the call is over, and only Finish() tells why.
  while (writer->Write(message) && !values.empty()) {
    const auto batch = values.first(std::min(kBatchValues, values.size()));
    message.mutable_values()->mutable_values()->Assign(batch.begin(), batch.end());
    values = values.subspan(batch.size());
  }
  writer->WritesDone();
  SG_RETURN_IF_ERROR(connection_->Convert(writer->Finish(), context));
  return reply;
}

}  // namespace snapgraph
