// The calls that a client feeds bit by bit.

#include <memory>
#include <utility>

#include "base/node_key.h"
#include "client/cpp/connection.h"

namespace snapgraph {

class Client::ImportStream final : public Client::Import {
 public:
  explicit ImportStream(std::shared_ptr<Connection> connection)
      : connection_(std::move(connection)) {
    if (status_ = connection_->Prepare(context_); status_.ok())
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
    if (status_ = connection_->Prepare(context_); status_.ok())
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

absl::StatusOr<std::unique_ptr<Client::Import>> Client::BeginImport(
    const v1::ImportGraphRequest::Header& header) const {
  SG_RETURN_IF_ERROR(ValidateText(header));
  auto stream = std::make_unique<ImportStream>(connection_);
  v1::ImportGraphRequest message;
  *message.mutable_header() = header;
  SG_RETURN_IF_ERROR(stream->Send(message));
  return stream;
}

std::unique_ptr<Client::WriteStream> Client::BeginWrites() const {
  return std::make_unique<WriteCall>(connection_);
}

}  // namespace snapgraph
