#ifndef SNAPGRAPH_SERVER_GRPC_RAW_STREAM_H_
#define SNAPGRAPH_SERVER_GRPC_RAW_STREAM_H_

#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>
#include <grpcpp/support/byte_buffer.h>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string_view>

#include "absl/status/status.h"
#include "base/fair_queue.h"

namespace snapgraph {

class RawServices;

// What the server does for one call. It is destroyed some time after it has finished its stream.
class Reactor {
 public:
  virtual ~Reactor() = default;

  virtual void OnStart() = 0;
  virtual void OnReadDone(bool /*has_request*/) {}
  virtual void OnWriteDone(bool /*is_sent*/) {}
  virtual void OnCancel() {}  // At any time, even before or beside the others.
};

// The bytes of one gRPC call, whatever its shape. Any thread may start an operation, one at a time,
// and Finish() is the last. Once one has started, the stream and its reactor may be gone.
class RawStream {
 public:
  grpc::ByteBuffer& request() { return request_; }  // What Read() has got.

  void Read();
  void Write(const grpc::ByteBuffer& reply);
  void Finish(const absl::Status& status);
  void FinishWith(const grpc::ByteBuffer& reply);

  grpc::ServerContext& context() { return context_; }
  std::string_view Header(const char* key) const;  // Empty if there is none.
  Flow connection();
  std::function<void(const absl::Status&)> Canceller();  // For OpenCall::cancel.

 private:
  friend RawServices;

  // What gRPC's queue hands back when an operation ends.
  struct Event {
    RawStream* stream;
    void (RawStream::*handle)(bool ok);
  };

  RawStream(RawServices& owner, size_t method);

  void OnArrived(bool ok);
  void OnRead(bool ok) { reactor_->OnReadDone(ok); }
  void OnWritten(bool ok) { reactor_->OnWriteDone(ok); }
  void OnClosed(bool ok);
  void Release(bool ok);

  RawServices& owner_;
  const size_t method_;
  grpc::ServerContext context_;
  grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer> messages_{&context_};
  grpc::ByteBuffer request_;
  Event operation_{this, &RawStream::OnArrived};
  Event closed_{this, &RawStream::OnClosed};
  std::atomic<int> holds_ = 2;  // Those of Finish() and of OnClosed().

  std::mutex mutex_;  // A call may close on one thread while it arrives on another.
  bool is_cancelled_ = false;
  std::unique_ptr<Reactor> reactor_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRPC_RAW_STREAM_H_
