#include "server/grpc/service.h"

#include <memory>
#include <utility>
#include <variant>

namespace snapgraph {
namespace {

using grpc::ByteBuffer;
using grpc::CallbackServerContext;

// A reactor runs one shape of call, and deletes itself when the call is done. After any operation
// that gRPC has been handed, `this` may be gone.
template <class Base>
class Reactor : public Base, public Call {
 public:
  Reactor(CallEnvironment& environment, const Method& method, CallbackServerContext& context)
      : Call(environment, method, context) {}

  void OnCancel() override { cancellation().Cancel(); }
  void OnDone() override { delete this; }

 protected:
  void Fail(const absl::Status& status) override { this->Finish(Conclude(status)); }

  // For a call with one request, whose bytes gRPC would keep until the call ends.
  void AdmitAndReceive(const ByteBuffer& request, std::function<absl::Status()> next) {
    ByteBuffer bytes;
    bytes.Swap(const_cast<ByteBuffer*>(&request));
    if (const absl::Status status = Admit(); !status.ok()) return Fail(status);
    if (engine().cluster() == nullptr) return Receive(bytes, std::move(next));
    if (const absl::Status room = HoldUnparsed(bytes); !room.ok()) return Fail(room);
    AwaitLog([this, bytes, then = std::move(next)]() mutable { Receive(bytes, std::move(then)); });
  }

  // Hands the request to a handler that queues it by itself.
  absl::Status StartQueued(std::function<absl::Status()> next) {
    return std::get<Method::Queued>(method().handler)(engine(), caller())(
        request(), reply(), cancellation(),
        [this, then = std::move(next)](const absl::Status& status) {
          if (const absl::Status end = status.ok() ? then() : status; !end.ok()) Fail(end);
        });
  }

  absl::Status FinishWithReply(ByteBuffer& bytes) {
    SG_RETURN_IF_ERROR(TakeReply(bytes));
    this->Finish(Conclude(absl::OkStatus()));
    return absl::OkStatus();
  }
};

class UnaryReactor final : public Reactor<grpc::ServerUnaryReactor> {
 public:
  using Reactor::Reactor;

  UnaryReactor* Begin(const ByteBuffer& request, ByteBuffer& reply) {
    AdmitAndReceive(request, [this, &reply] { return Handle(reply); });
    return this;
  }

 private:
  absl::Status Handle(ByteBuffer& bytes) {
    const auto finish = [this, &bytes] { return FinishWithReply(bytes); };
    const auto* handler = std::get_if<Method::Unary>(&method().handler);
    if (handler == nullptr) return StartQueued(finish);
    SG_ASSIGN_OR_RETURN(Work work, (*handler)(engine(), caller(), request(), reply()));
    if (!work) return finish();
    Schedule(std::move(work), finish);
    return absl::OkStatus();
  }
};

// The next message is made only when the last has been sent, so a slow client holds no worker.
class ReplyStreamReactor final : public Reactor<grpc::ServerWriteReactor<ByteBuffer>> {
 public:
  using Reactor::Reactor;

  ReplyStreamReactor* Begin(const ByteBuffer& bytes) {
    AdmitAndReceive(bytes, [this]() -> absl::Status {
      SG_ASSIGN_OR_RETURN(Produce produce,
                          std::get<Method::ReplyStream>(method().handler)(engine(), request()));
      producer_ = std::make_shared<Produce>(std::move(produce));
      ProduceNext();
      return absl::OkStatus();
    });
    return this;
  }

  void OnWriteDone(bool ok) override {
    producer_ = std::static_pointer_cast<Produce>(ticket().EndWait());
    if (!ok || !producer_) OnCancel();
    ProduceNext();
  }

 private:
  using Produce = Producer<Method::Message>;

  void ProduceNext() {
    const auto produce = [this](const Cancellation& slice) -> absl::Status {
      SG_ASSIGN_OR_RETURN(progress_, (*producer_)(slice, reply()));
      return absl::OkStatus();
    };
    Schedule(produce, [this] { return Send(); });
  }

  absl::Status Send() {
    SG_RETURN_IF_ERROR(TakeReply(bytes_));
    if (progress_ == Progress::kMore) {
      ticket().BeginWait(std::move(producer_));
      StartWrite(&bytes_);
    } else {
      producer_.reset();
      StartWriteAndFinish(&bytes_, {}, Conclude(absl::OkStatus()));
    }
    return absl::OkStatus();
  }

  void Fail(const absl::Status& status) override {
    producer_.reset();
    Reactor::Fail(status);
  }

  std::shared_ptr<Produce> producer_;  // The ticket has it while a message is being sent.
  Progress progress_ = Progress::kMore;
  ByteBuffer bytes_;
};

// The next message is read only when the last has been consumed, which holds back a fast client.
class RequestStreamReactor final : public Reactor<grpc::ServerReadReactor<ByteBuffer>> {
 public:
  using Reactor::Reactor;

  RequestStreamReactor* Begin(ByteBuffer& reply_bytes) {
    reply_bytes_ = &reply_bytes;
    if (const absl::Status status = Admit(); !status.ok()) {
      Fail(status);
    } else {
      AwaitLog([this] {
        consume_ = std::get<Method::RequestStream>(method().handler)(engine(), reply());
        ReadNext();
      });
    }
    return this;
  }

  // Even a refusal goes to the pool, since the consumer's clean-up may block.
  void OnReadDone(bool ok) override {
    ticket().EndWait();
    const absl::Status room = ok ? HoldUnparsed(bytes_) : absl::OkStatus();
    if (!room.ok()) bytes_.Clear();
    const auto consume = [this, ok, room](const Cancellation& cancellation) -> absl::Status {
      SG_RETURN_IF_ERROR(room);
      if (ok) SG_RETURN_IF_ERROR(Parse(bytes_));
      SG_ASSIGN_OR_RETURN(progress_, consume_(cancellation, ok ? &request() : nullptr));
      return absl::OkStatus();
    };
    Schedule(consume, [this] {
      if (progress_ == Progress::kMore) {
        ReadNext();
        return absl::OkStatus();
      }
      consume_ = nullptr;
      return FinishWithReply(*reply_bytes_);
    });
  }

 private:
  void ReadNext() {
    ReleaseRequest();
    ticket().BeginWait();
    StartRead(&bytes_);
  }

  void Fail(const absl::Status& status) override {
    consume_ = nullptr;
    Reactor::Fail(status);
  }

  Consumer<Method::Message> consume_;
  Progress progress_ = Progress::kMore;
  ByteBuffer bytes_;
  ByteBuffer* reply_bytes_ = nullptr;
};

// Answers each message before it reads the next. Between messages it holds nothing, so it may wait
// for the next as long as the client likes.
class ExchangeReactor final : public Reactor<grpc::ServerBidiReactor<ByteBuffer, ByteBuffer>> {
 public:
  using Reactor::Reactor;

  ExchangeReactor* Begin() {
    if (const absl::Status status = Admit(); !status.ok()) {
      Fail(status);
    } else {
      StartRead(&bytes_);
    }
    return this;
  }

  void OnReadDone(bool ok) override {
    if (!ok) return Finish(Conclude(cancellation().Check()));
    ByteBuffer request;
    request.Swap(&bytes_);
    Receive(request, [this] { return StartQueued([this] { return Send(); }); });
  }

  void OnWriteDone(bool ok) override {
    if (!ok) return Fail(absl::CancelledError());
    ticket().EndWait();
    bytes_.Clear();
    StartRead(&bytes_);
  }

 private:
  absl::Status Send() {
    ReleaseRequest();
    SG_RETURN_IF_ERROR(TakeReply(bytes_));
    ticket().BeginWait();
    StartWrite(&bytes_);
    return absl::OkStatus();
  }

  ByteBuffer bytes_;
};

}  // namespace

Service::Service(CallEnvironment& environment) {
  for (const Method& method : Methods()) {
    const char* const path = method.path.c_str();
    const bool streams_requests = method.descriptor->client_streaming();
    const bool streams_replies = method.descriptor->server_streaming();
    if (streams_requests && streams_replies) {
      AddExchange(path, [&](Context* context) {
        return (new ExchangeReactor(environment, method, *context))->Begin();
      });
    } else if (streams_requests) {
      AddRequestStream(path, [&](Context* context, Bytes* reply) {
        return (new RequestStreamReactor(environment, method, *context))->Begin(*reply);
      });
    } else if (streams_replies) {
      AddReplyStream(path, [&](Context* context, const Bytes* request) {
        return (new ReplyStreamReactor(environment, method, *context))->Begin(*request);
      });
    } else {
      AddUnary(path, [&](Context* context, const Bytes* request, Bytes* reply) {
        return (new UnaryReactor(environment, method, *context))->Begin(*request, *reply);
      });
    }
  }
}

}  // namespace snapgraph
