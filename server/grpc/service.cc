#include "server/grpc/service.h"

#include <grpcpp/impl/codegen/proto_utils.h>

#include <memory>
#include <utility>

#include "server/calls/method_call.h"
#include "server/grpc/context.h"

namespace snapgraph {
namespace {

using grpc::ByteBuffer;
using grpc::CallbackServerContext;

std::string_view HeaderOf(const grpc::CallbackServerContext& context, const char* key) {
  const auto found = context.client_metadata().find(key);
  if (found == context.client_metadata().end()) return {};
  return {found->second.data(), found->second.size()};
}

// Carries one call's messages, and deletes itself when the call is done. After any operation that
// gRPC has been handed, `this` may be gone.
template <class Base>
class Reactor : public Base, public MethodCall {
 public:
  Reactor(CallEnvironment& environment, const Method& method, CallbackServerContext& context)
      : MethodCall(environment, method,
                   {ConnectionOf(context), context.deadline(), HeaderOf(context, "authorization"),
                    CancellerOf(context)}),
        context_(context) {}

  // For a shape with one request or one reply, gRPC passes its buffer.
  Reactor* Start(const ByteBuffer* request, ByteBuffer* reply) {
    // gRPC would keep the request's bytes until the call ends.
    if (request != nullptr) request_.Swap(const_cast<ByteBuffer*>(request));
    only_reply_ = reply;
    Begin();
    return this;
  }

  void OnCancel() override { Cancel(); }
  void OnDone() override { delete this; }

 protected:
  void OnReplySent(bool ok) {
    reply_.Clear();
    OnWritten(ok);
  }

 private:
  static constexpr bool kReads = requires(Base& base, ByteBuffer* bytes) { base.StartRead(bytes); };
  static constexpr bool kWrites =
      requires(Base& base, ByteBuffer* bytes) { base.StartWrite(bytes); };

  std::string_view Header(const char* key) const override { return HeaderOf(context_, key); }
  size_t RequestBytes() const override { return request_.Length(); }
  void DropRequest() override { request_.Clear(); }

  absl::StatusOr<RequestBytesReader> OpenRequest() override {
    return std::make_unique<grpc::ProtoBufferReader>(&request_);
  }

  absl::StatusOr<size_t> SetReply(const Method::Message& reply) override {
    if (bool owned = false;
        !grpc::SerializationTraits<Method::Message>::Serialize(reply, &reply_, &owned).ok())
      return absl::InternalError("a reply could not be written");
    return reply_.Length();
  }

  void Read() override {
    if constexpr (kReads) {
      this->StartRead(&request_);
    } else {
      OnRead(request_.Valid());
    }
  }

  void Write() override {
    if constexpr (kWrites) this->StartWrite(&reply_);
  }

  void Finish(CallEnd end, bool has_reply) override {
    for (const auto& [key, value] : end.trailers) context_.AddTrailingMetadata(key, value);
    // Abseil's codes are gRPC's, number for number.
    const grpc::Status status(static_cast<grpc::StatusCode>(end.status.code()),
                              std::string(end.status.message()));
    if (!has_reply) {
      reply_.Clear();
    } else if constexpr (kWrites) {
      return this->StartWriteAndFinish(&reply_, {}, status);
    } else {
      only_reply_->Swap(&reply_);
    }
    Base::Finish(status);
  }

  CallbackServerContext& context_;
  ByteBuffer request_;
  ByteBuffer reply_;
  ByteBuffer* only_reply_ = nullptr;
};

using UnaryReactor = Reactor<grpc::ServerUnaryReactor>;

struct ReplyStreamReactor final : Reactor<grpc::ServerWriteReactor<ByteBuffer>> {
  using Reactor::Reactor;
  void OnWriteDone(bool ok) override { OnReplySent(ok); }
};

struct RequestStreamReactor final : Reactor<grpc::ServerReadReactor<ByteBuffer>> {
  using Reactor::Reactor;
  void OnReadDone(bool ok) override { OnRead(ok); }
};

struct ExchangeReactor final : Reactor<grpc::ServerBidiReactor<ByteBuffer, ByteBuffer>> {
  using Reactor::Reactor;
  void OnReadDone(bool ok) override { OnRead(ok); }
  void OnWriteDone(bool ok) override { OnReplySent(ok); }
};

}  // namespace

Service::Service(CallEnvironment& environment) {
  for (const Method& method : Methods()) {
    const char* const path = method.path.c_str();
    const bool streams_requests = method.descriptor->client_streaming();
    const bool streams_replies = method.descriptor->server_streaming();
    if (streams_requests && streams_replies) {
      AddExchange(path, [&](Context* context) {
        return (new ExchangeReactor(environment, method, *context))->Start(nullptr, nullptr);
      });
    } else if (streams_requests) {
      AddRequestStream(path, [&](Context* context, Bytes* reply) {
        return (new RequestStreamReactor(environment, method, *context))->Start(nullptr, reply);
      });
    } else if (streams_replies) {
      AddReplyStream(path, [&](Context* context, const Bytes* request) {
        return (new ReplyStreamReactor(environment, method, *context))->Start(request, nullptr);
      });
    } else {
      AddUnary(path, [&](Context* context, const Bytes* request, Bytes* reply) {
        return (new UnaryReactor(environment, method, *context))->Start(request, reply);
      });
    }
  }
}

}  // namespace snapgraph
