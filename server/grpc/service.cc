#include "server/grpc/service.h"

#include <grpcpp/impl/codegen/proto_utils.h>

#include <memory>

#include "server/calls/method_call.h"

namespace snapgraph {
namespace {

// Carries one call's messages.
class MethodReactor final : public Reactor, private MethodCall {
 public:
  MethodReactor(CallEnvironment& environment, const Method& method, RawStream& stream)
      : MethodCall(environment, method,
                   {stream.connection(), stream.context().deadline(),
                    stream.Header("authorization"), stream.Canceller()}),
        stream_(stream) {}

 private:
  void OnStart() override { Begin(); }
  void OnCancel() override { Cancel(); }

  void OnReadDone(bool has_request) override {
    if (has_one_request()) ticket().EndWait();
    OnRead(has_request);
  }

  void OnWriteDone(bool is_sent) override {
    reply_.Clear();
    OnWritten(is_sent);
  }

  std::string_view Header(const char* key) const override { return stream_.Header(key); }
  size_t RequestBytes() const override { return stream_.request().Length(); }
  void DropRequest() override { stream_.request().Clear(); }

  absl::StatusOr<RequestBytesReader> OpenRequest() override {
    return std::make_unique<grpc::ProtoBufferReader>(&stream_.request());
  }

  absl::StatusOr<size_t> SetReply(const Method::Message& reply) override {
    if (bool owned = false;
        !grpc::SerializationTraits<Method::Message>::Serialize(reply, &reply_, &owned).ok())
      return absl::InternalError("a reply could not be written");
    return reply_.Length();
  }

  void Read() override {
    if (has_one_request()) ticket().BeginWait();  // gRPC itself would wait for ever.
    stream_.Read();
  }

  void Write() override { stream_.Write(reply_); }

  void Finish(CallEnd end, bool has_reply) override {
    for (const auto& [key, value] : end.trailers) stream_.context().AddTrailingMetadata(key, value);
    if (has_reply) return stream_.FinishWith(reply_);
    reply_.Clear();
    stream_.Finish(end.status);
  }

  bool has_one_request() const { return !method().descriptor->client_streaming(); }

  RawStream& stream_;
  grpc::ByteBuffer reply_;
};

}  // namespace

void AddMethods(CallEnvironment& environment, RawServices& services) {
  for (const Method& method : Methods()) {
    services.Add(method.path.c_str(), [&](RawStream& stream) {
      return std::make_unique<MethodReactor>(environment, method, stream);
    });
  }
}

}  // namespace snapgraph
