#ifndef SNAPGRAPH_CLIENT_CPP_UPLOAD_H_
#define SNAPGRAPH_CLIENT_CPP_UPLOAD_H_

#include <grpcpp/grpcpp.h>

#include <cstddef>
#include <memory>
#include <utility>

#include "base/status.h"
#include "client/cpp/connection.h"

namespace snapgraph {

// The size at which an upload's batch is sent.
inline constexpr size_t kUploadBatchBytes = size_t{256} << 10;

// A call that sends many messages and gets one reply. Destroying it before Finish() cancels it.
// After an error, every method returns that error. One thread at a time.
template <class Request, class Reply>
class Client::Upload {
 public:
  using Writer = std::unique_ptr<grpc::ClientWriter<Request>>;

  Upload(std::shared_ptr<Connection> connection,
         Writer (Stub::*method)(grpc::ClientContext*, Reply*))
      : connection_(std::move(connection)), status_(connection_->Prepare(context_)) {
    if (status_.ok()) writer_ = (connection_->stub().*method)(&context_, &reply_);
  }

  Upload(const Upload&) = delete;
  ~Upload() { Cancel(absl::CancelledError()).IgnoreError(); }

  // OK while the call is open.
  const absl::Status& status() const { return status_; }

  absl::Status Send(const Request& message) {
    // A write fails when the call is over, and only its end tells why.
    if (writer_ && !writer_->Write(message)) End().IgnoreError();
    return status_;
  }

  // Sends the last message, and waits for the reply.
  absl::StatusOr<Reply> Finish(const Request& last) {
    SG_RETURN_IF_ERROR(status_);
    writer_->WriteLast(last, {});
    SG_RETURN_IF_ERROR(End());
    return std::move(reply_);
  }

  // Ends an open call with `cause`, which must be an error. Returns the call's error.
  absl::Status Cancel(absl::Status cause) {
    if (!writer_) return status_;
    context_.TryCancel();
    End().IgnoreError();
    return status_ = std::move(cause);
  }

 private:
  absl::Status End() {
    absl::Status result = connection_->Convert(std::exchange(writer_, nullptr)->Finish(), context_);
    status_ = result.ok() ? absl::FailedPreconditionError("the upload has ended") : result;
    return result;
  }

  const std::shared_ptr<Connection> connection_;
  grpc::ClientContext context_;
  absl::Status status_;
  Reply reply_;
  Writer writer_;  // Null once the call has ended.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_CLIENT_CPP_UPLOAD_H_
