#include <google/protobuf/wrappers.pb.h>
#include <grpcpp/generic/generic_stub.h>

#include "client/cpp/connection.h"

namespace snapgraph {

// The health service's messages are a string and a number, so these two stand in for them. A
// program may then link its own copy of the real ones.
absl::StatusOr<bool> Client::IsReady() const {
  using google::protobuf::Int32Value;
  using google::protobuf::StringValue;
  constexpr int kServing = 1;
  grpc::ClientContext context;
  SG_RETURN_IF_ERROR(connection_->Prepare(context));
  const StringValue service;
  Int32Value reply;
  // With a callback, gRPC would start polling threads, and each later call would go through those.
  grpc::CompletionQueue queue;
  grpc::Status status;
  const auto call =
      grpc::TemplatedGenericStub<StringValue, Int32Value>(connection_->channel())
          .PrepareUnaryCall(&context, "/grpc.health.v1.Health/Check", service, &queue);
  call->StartCall();
  call->Finish(&reply, &status, &status);
  void* tag = nullptr;
  bool ok = false;
  queue.Next(&tag, &ok);
  if (!status.ok()) return connection_->Convert(status, context);
  return reply.value() == kServing;
}

}  // namespace snapgraph
