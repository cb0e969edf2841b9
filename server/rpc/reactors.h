// Runs a handler's work as a gRPC call, for each shape of call. gRPC's threads only pass messages
// along here; they never wait. A reactor deletes itself when its call is done.

#ifndef SNAPGRAPH_SERVER_RPC_REACTORS_H_
#define SNAPGRAPH_SERVER_RPC_REACTORS_H_

#include <grpcpp/support/server_callback.h>

#include <utility>

#include "server/rpc/call.h"
#include "server/rpc/work.h"

namespace snapgraph {

template <class Base>
class Reactor : public Base {
 public:
  void OnCancel() override { call_.cancellation().Cancel(); }
  void OnDone() override { delete this; }

 protected:
  explicit Reactor(const Call::Route& route) : call_(route) {}

  // Call it first. Ends the call, and returns false, if it is already bad or there is no room.
  bool Admit(const absl::Status& prepared, bool is_stream) {
    const absl::Status status = prepared.ok() ? call_.Admit(is_stream) : prepared;
    if (!status.ok()) End(status);
    return status.ok();
  }

  // Runs `step` on the pool, unless the call is refused or is cancelled while it waits. If the step
  // fails, that ends the call.
  template <class Step>
  void Schedule(Step step) {
    call_.SetWaitingForClient(false);
    const absl::Status admission = call_.Schedule([this, run = std::move(step)] {
      absl::Status status = call_.cancellation().Check();
      if (status.ok()) status = run(call_.cancellation());
      if (!status.ok()) End(status);
    });
    if (!admission.ok()) End(admission);
  }

  // Hands a request to work that schedules itself. If that fails, it ends the call.
  template <class Request, class Reply, class Next>
  void Start(const Starter<Request, Reply>& start, const Request& request, Reply& reply,
             Next next) {
    const absl::Status admission =
        start(request, reply, call_.cancellation(),
              [this, next](const absl::Status& status) { status.ok() ? next() : End(status); });
    if (!admission.ok()) End(admission);
  }

  Call& call() { return call_; }

  // After this, as after any operation that gRPC has been handed, `this` may be gone.
  virtual void End(const absl::Status& status) { this->Finish(Conclude(status)); }

  grpc::Status Conclude(const absl::Status& status) { return call_.Conclude(status); }

 private:
  Call call_;
};

class UnaryReactor final : public Reactor<grpc::ServerUnaryReactor> {
 public:
  // For a call that is answered already.
  UnaryReactor(const Call::Route& route, const absl::Status& outcome) : Reactor(route) {
    End(outcome);
  }

  UnaryReactor(const Call::Route& route, absl::StatusOr<Work> work) : Reactor(route) {
    if (!Admit(work.status(), /*is_stream=*/false)) return;
    Schedule([this, run = *std::move(work)](const Cancellation& cancellation) {
      End(run(cancellation));
      return absl::OkStatus();
    });
  }

  template <class Request, class Reply>
  UnaryReactor(const Call::Route& route, const Starter<Request, Reply>& start,
               const Request& request, Reply& reply)
      : Reactor(route) {
    if (!Admit(absl::OkStatus(), /*is_stream=*/false)) return;
    Start(start, request, reply, [this] { End(absl::OkStatus()); });
  }
};

// The next message is made only when the last has been sent, so a slow client holds no worker.
template <class Reply>
class WriteReactor final : public Reactor<grpc::ServerWriteReactor<Reply>> {
 public:
  WriteReactor(const Call::Route& route, absl::StatusOr<Producer<Reply>> producer)
      : Reactor<grpc::ServerWriteReactor<Reply>>(route) {
    if (!this->Admit(producer.status(), /*is_stream=*/true)) return;
    produce_ = *std::move(producer);
    WriteNext();
  }

  void OnWriteDone(bool ok) override {
    if (!ok) this->OnCancel();
    WriteNext();
  }

 private:
  void WriteNext() {
    this->Schedule([this](const Cancellation& cancellation) -> absl::Status {
      reply_.Clear();
      SG_ASSIGN_OR_RETURN(const Progress progress, produce_(cancellation, reply_));
      this->call().SetWaitingForClient(true);
      if (progress == Progress::kMore) {
        this->StartWrite(&reply_);
      } else {
        this->StartWriteAndFinish(&reply_, {}, this->Conclude(absl::OkStatus()));
      }
      return absl::OkStatus();
    });
  }

  Producer<Reply> produce_;
  Reply reply_;
};

// The next message is read only when the last has been consumed, which holds back a fast client.
template <class Request>
class ReadReactor final : public Reactor<grpc::ServerReadReactor<Request>> {
 public:
  ReadReactor(const Call::Route& route, Consumer<Request> consumer)
      : Reactor<grpc::ServerReadReactor<Request>>(route), consume_(std::move(consumer)) {
    if (this->Admit(absl::OkStatus(), /*is_stream=*/true)) ReadNext();
  }

  void OnReadDone(bool ok) override {
    // A message of the usual size must not cost a long import its place.
    const absl::Status room =
        request_.ByteSizeLong() > kUsualBytes ? this->call().Hold(request_) : absl::OkStatus();
    if (!room.ok()) this->call().Release(request_);
    this->Schedule([this, ok, room](const Cancellation& cancellation) -> absl::Status {
      SG_RETURN_IF_ERROR(room);
      SG_ASSIGN_OR_RETURN(const Progress progress,
                          consume_(cancellation, ok ? &request_ : nullptr));
      if (progress == Progress::kMore) {
        ReadNext();
      } else {
        End(absl::OkStatus());
      }
      return absl::OkStatus();
    });
  }

 private:
  static constexpr size_t kUsualBytes = size_t{2} << 20;

  void ReadNext() {
    this->call().Release(request_);
    this->call().SetWaitingForClient(true);
    this->StartRead(&request_);
  }

  void End(const absl::Status& status) override {
    consume_ = nullptr;  // Its clean-up may block, so it happens here and not on gRPC's thread.
    this->Finish(this->Conclude(status));
  }

  Consumer<Request> consume_;
  Request request_;
};

// Answers each message before it reads the next. Between messages it holds nothing, so it may wait
// for the next as long as the client likes.
template <class Request, class Reply>
class ExchangeReactor final : public Reactor<grpc::ServerBidiReactor<Request, Reply>> {
 public:
  ExchangeReactor(const Call::Route& route, Starter<Request, Reply> start)
      : Reactor<grpc::ServerBidiReactor<Request, Reply>>(route), start_(std::move(start)) {
    if (this->Admit(absl::OkStatus(), /*is_stream=*/true)) this->StartRead(&request_);
  }

  void OnReadDone(bool ok) override {
    if (ok) {
      if (const absl::Status room = this->call().Hold(request_); !room.ok()) return this->End(room);
      this->Start(start_, request_, reply_, [this] {
        this->call().SetWaitingForClient(true);
        this->StartWrite(&reply_);
      });
    } else if (request_.ByteSizeLong() > 0) {
      // gRPC reports the stream's end and a message that it could not parse alike.
      this->End(absl::InvalidArgumentError("a message did not parse; its text must be UTF-8"));
    } else {
      this->End(this->call().cancellation().Check());
    }
  }

  void OnWriteDone(bool ok) override {
    if (!ok) return this->End(absl::CancelledError());
    this->call().Release(request_);
    reply_.Clear();
    this->call().SetWaitingForClient(false);
    this->StartRead(&request_);
  }

 private:
  const Starter<Request, Reply> start_;
  Request request_;
  Reply reply_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RPC_REACTORS_H_
