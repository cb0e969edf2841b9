#ifndef SNAPGRAPH_CLIENT_CPP_UPLOAD_H_
#define SNAPGRAPH_CLIENT_CPP_UPLOAD_H_

#include <grpcpp/grpcpp.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>

#include "base/status.h"
#include "client/cpp/connection.h"
#include "client/cpp/spool.h"

namespace snapgraph {

// The size at which an upload's batch is sent.
inline constexpr size_t kUploadBatchBytes = size_t{256} << 10;

// A call that sends many messages and gets one reply. In a cluster, it sends them all again if its
// server goes away. Destroying it before Finish() cancels it. After an error, every method returns
// that error. One thread at a time.
template <class Request, class Reply>
class Client::Upload {
 public:
  using Writer = std::unique_ptr<grpc::ClientWriter<Request>>;
  using Method = Writer (Stub::*)(grpc::ClientContext*, Reply*);

  Upload(std::shared_ptr<Connection> connection, Method method)
      : connection_(std::move(connection)),
        method_(method),
        retries_(*connection_, /*names_call=*/true) {
    if (connection_->is_cluster()) spool_.emplace();
    Open();
  }
  Upload(const Upload&) = delete;
  ~Upload() { Cancel(absl::CancelledError()).IgnoreError(); }

  // OK while the call is open.
  const absl::Status& status() const { return status_; }

  absl::Status Send(const Request& message) {
    if (!writer_) return status_;
    if (spool_) spool_->Add(message);
    // A write fails when the call is over, and only its end tells why.
    if (!writer_->Write(message)) Reopen(End());
    return status_;
  }

  // Sends the last message, and waits for the reply.
  absl::StatusOr<Reply> Finish(const Request& last) {
    while (writer_) {
      writer_->WriteLast(last, {});
      const absl::Status result = End();
      if (result.ok()) return std::move(reply_);
      Reopen(result);
    }
    return status_;
  }

  // Ends an open call with `cause`, which must be an error. Returns the call's error.
  absl::Status Cancel(absl::Status cause) {
    if (!writer_) return status_;
    context_->TryCancel();
    End().IgnoreError();
    return status_ = std::move(cause);
  }

 private:
  void Open() {
    status_ = connection_->Prepare(context_.emplace(), retries_.call_id());
    if (status_.ok()) writer_ = (connection_->stub().*method_)(&*context_, &reply_);
  }

  // Leaves the call open again and as far on as it was, or ended with an error.
  void Reopen(absl::Status failure) {
    while (spool_ && spool_->is_whole() && retries_.ShouldRepeat(failure)) {
      Open();
      Request message;
      bool is_open = true;
      if (spool_->Replay(message, [&] { return is_open = writer_->Write(message); })) return;
      if (is_open) return Cancel(failure).IgnoreError();
      failure = End();
    }
  }

  absl::Status End() {
    absl::Status result =
        connection_->Convert(std::exchange(writer_, nullptr)->Finish(), *context_);
    status_ = result.ok() ? absl::FailedPreconditionError("the upload has ended") : result;
    return result;
  }

  const std::shared_ptr<Connection> connection_;
  const Method method_;
  Connection::Retries retries_;
  std::optional<Spool> spool_;
  std::optional<grpc::ClientContext> context_;
  absl::Status status_;
  Reply reply_;
  Writer writer_;  // Null once the call has ended.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_CLIENT_CPP_UPLOAD_H_
