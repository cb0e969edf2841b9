// The calls whose requests are streams: imports, features, points and writes.

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "base/node_key.h"
#include "base/text.h"
#include "client/cpp/connection.h"
#include "client/cpp/upload.h"

namespace snapgraph {

class Client::ImportStream final : public Client::Import {
 public:
  using Request = v1::ImportGraphRequest;

  ImportStream(std::shared_ptr<Connection> connection, bool allow_keys_without_kind)
      : upload_(std::move(connection), &Stub::ImportGraph),
        allow_keys_without_kind_(allow_keys_without_kind) {}

  absl::Status Begin(const Request::Header& header) {
    Request message;
    *message.mutable_header() = header;
    return upload_.Send(message);
  }

  absl::Status Add(std::string_view source, std::string_view target, float weight) override {
    if (!batch_.edges().times().empty()) SG_RETURN_IF_ERROR(SendBatch());
    return AddEdge(source, target, weight);
  }

  absl::Status AddEvent(std::string_view source, std::string_view target, float weight,
                        int64_t time, std::string_view event) override {
    if (absl::Status status = ValidateUtf8(event); !status.ok())
      return upload_.Cancel(std::move(status));
    if (batch_.edges().times_size() != batch_.edges().sources_size())
      SG_RETURN_IF_ERROR(SendBatch());
    batch_.mutable_edges()->add_times(time);
    batch_.mutable_edges()->add_events()->assign(event);
    batch_bytes_ += event.size() + 8;
    return AddEdge(source, target, weight);
  }

  absl::Status AddNode(std::string_view key, bool hidden) override {
    SG_RETURN_IF_ERROR(CheckKey(key));
    Request::Edges& edges = *batch_.mutable_edges();
    (hidden ? edges.add_hidden() : edges.add_nodes())->assign(key);
    batch_bytes_ += key.size() + 2;
    return batch_bytes_ < kUploadBatchBytes ? absl::OkStatus() : SendBatch();
  }

  absl::Status AddData(std::string_view bytes) override {
    for (Request message; !bytes.empty(); bytes.remove_prefix(message.data().size())) {
      message.mutable_data()->assign(bytes.substr(0, kUploadBatchBytes));
      SG_RETURN_IF_ERROR(upload_.Send(message));
    }
    return upload_.status();
  }

  absl::Status NextFile(std::string_view name) override {
    Request message;
    message.set_next_file(Printable(name));
    return upload_.Send(message);
  }

  absl::StatusOr<v1::ImportGraphResponse> Commit() override {
    SG_RETURN_IF_ERROR(SendBatch());
    Request commit;
    commit.mutable_commit();
    return upload_.Finish(commit);
  }

 private:
  absl::Status AddEdge(std::string_view source, std::string_view target, float weight) {
    SG_RETURN_IF_ERROR(CheckKey(source));
    SG_RETURN_IF_ERROR(CheckKey(target));
    Request::Edges& edges = *batch_.mutable_edges();
    edges.add_sources()->assign(source);
    edges.add_targets()->assign(target);
    edges.add_weights(weight);
    batch_bytes_ += source.size() + target.size() + 8;
    return batch_bytes_ < kUploadBatchBytes ? absl::OkStatus() : SendBatch();
  }

  absl::Status CheckKey(std::string_view key) {
    absl::Status status = ValidateKey(key);
    return status.ok() ? upload_.status() : upload_.Cancel(std::move(status));
  }

  absl::Status SendBatch() {
    if (std::exchange(batch_bytes_, 0) == 0) return upload_.status();
    Request::Edges& edges = *batch_.mutable_edges();
    edges.set_allow_keys_without_kind(allow_keys_without_kind_);
    SG_RETURN_IF_ERROR(upload_.Send(batch_));
    edges.Clear();  // Keeps its strings for the next batch.
    return absl::OkStatus();
  }

  Upload<Request, v1::ImportGraphResponse> upload_;
  const bool allow_keys_without_kind_;
  Request batch_;
  size_t batch_bytes_ = 0;
};

class Client::WriteCall final : public Client::WriteStream {
 public:
  explicit WriteCall(std::shared_ptr<Connection> connection) : connection_(std::move(connection)) {}

  ~WriteCall() override {
    if (!stream_) return;
    stream_->WritesDone();
    stream_->Finish();
  }

  absl::StatusOr<v1::WriteResponse> Write(const v1::WriteRequest& request) override {
    status_.Update(ValidateText(request));
    SG_RETURN_IF_ERROR(status_);
    absl::StatusOr<v1::WriteResponse> reply =
        connection_->AskIsCluster() ? WriteToCluster(WithRequestId(request)) : Attempt(request);
    status_ = reply.status();
    return reply;
  }

 private:
  absl::StatusOr<v1::WriteResponse> WriteToCluster(const v1::WriteRequest& request) {
    for (Connection::Retries retries(*connection_, /*names_call=*/false);;) {
      absl::StatusOr<v1::WriteResponse> reply = Attempt(request);
      if (reply.ok()) connection_->NotePosition(reply->position());
      if (!retries.ShouldRepeat(reply.status())) return reply;
    }
  }

  absl::StatusOr<v1::WriteResponse> Attempt(const v1::WriteRequest& request) {
    if (!stream_) {
      SG_RETURN_IF_ERROR(connection_->Prepare(context_.emplace()));
      stream_ = connection_->stub().StreamWrites(&*context_);
    }
    v1::WriteResponse reply;
    if (stream_->Write(request) && stream_->Read(&reply)) return reply;
    SG_RETURN_IF_ERROR(connection_->Convert(std::exchange(stream_, nullptr)->Finish(), *context_));
    return absl::UnavailableError("the server ended the stream without an answer");
  }

  const std::shared_ptr<Connection> connection_;
  std::optional<grpc::ClientContext> context_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::WriteRequest, v1::WriteResponse>> stream_;
  absl::Status status_;  // Not OK once it has ended.
};

absl::StatusOr<std::unique_ptr<Client::Import>> Client::BeginImport(
    const v1::ImportGraphRequest::Header& header, bool allow_keys_without_kind) const {
  SG_RETURN_IF_ERROR(ValidateText(header));
  auto stream = std::make_unique<ImportStream>(connection_, allow_keys_without_kind);
  SG_RETURN_IF_ERROR(stream->Begin(header));
  return stream;
}

absl::StatusOr<v1::ImportAttributesResponse> Client::ImportAttributes(
    const v1::ImportAttributesRequest::Header& header,
    absl::FunctionRef<absl::Status(Sink<std::string_view>)> produce) const {
  v1::ImportAttributesRequest message;
  *message.mutable_header() = WithRequestId(header);
  SG_RETURN_IF_ERROR(ValidateText(message));
  Upload<v1::ImportAttributesRequest, v1::ImportAttributesResponse> upload(connection_,
                                                                           &Stub::ImportAttributes);
  SG_RETURN_IF_ERROR(upload.Send(message));
  absl::Status status = produce([&](std::string_view bytes) {
    message.mutable_data()->assign(bytes);
    return upload.Send(message);
  });
  if (!status.ok()) return upload.Cancel(std::move(status));
  message.mutable_commit();
  return upload.Finish(message);
}

absl::StatusOr<v1::ImportFeaturesResponse> Client::ImportFeatures(
    std::string_view graph, absl::FunctionRef<absl::Status(Sink<FeatureRow>)> produce) const {
  v1::ImportFeaturesRequest message;
  message.mutable_graph()->assign(graph);
  SG_RETURN_IF_ERROR(ValidateText(message));
  Upload<v1::ImportFeaturesRequest, v1::ImportFeaturesResponse> upload(connection_,
                                                                       &Stub::ImportFeatures);
  SG_RETURN_IF_ERROR(upload.Send(message));
  auto& batch = *message.mutable_rows();
  size_t bytes = 0;
  absl::Status status = produce([&](const FeatureRow& row) -> absl::Status {
    SG_RETURN_IF_ERROR(ValidateText(row));
    *batch.add_rows() = row;
    bytes += row.ByteSizeLong();
    if (bytes < kUploadBatchBytes) return absl::OkStatus();
    SG_RETURN_IF_ERROR(upload.Send(message));
    batch.Clear();
    bytes = 0;
    return absl::OkStatus();
  });
  if (!status.ok()) return upload.Cancel(std::move(status));
  SG_RETURN_IF_ERROR(upload.Send(message));
  message.mutable_commit();
  return upload.Finish(message);
}

absl::StatusOr<v1::Signature> Client::DescribePoints(
    const v1::DescribePointsRequest::Header& header, std::span<const float> values) const {
  if (values.size() != header.points() * header.dim()) {
    return InvalidArgument("%d values are not %d points of %d dimensions", values.size(),
                           header.points(), header.dim());
  }
  Upload<v1::DescribePointsRequest, v1::Signature> upload(connection_, &Stub::DescribePoints);
  v1::DescribePointsRequest message;
  *message.mutable_header() = header;
  while (!values.empty()) {
    SG_RETURN_IF_ERROR(upload.Send(message));
    const auto batch = values.first(std::min(kUploadBatchBytes / sizeof(float), values.size()));
    message.mutable_values()->mutable_values()->Assign(batch.begin(), batch.end());
    values = values.subspan(batch.size());
  }
  return upload.Finish(message);
}

std::unique_ptr<Client::WriteStream> Client::BeginWrites() const {
  return std::make_unique<WriteCall>(connection_);
}

}  // namespace snapgraph
