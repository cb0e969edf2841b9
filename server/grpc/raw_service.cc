#include "server/grpc/raw_service.h"

#include <grpcpp/impl/codegen/server_callback_handlers.h>

#include <utility>

namespace snapgraph {

// These do what gRPC's generated code does for a raw callback method.

void RawService::Add(const char* path, grpc::internal::RpcMethod::RpcType type,
                     grpc::internal::MethodHandler* handler) {
  AddMethod(new grpc::internal::RpcServiceMethod(path, type, nullptr));
  MarkMethodRawCallback(method_count_++, handler);
}

void RawService::AddUnary(
    const char* path,
    std::function<grpc::ServerUnaryReactor*(Context*, const Bytes*, Bytes*)> start) {
  Add(path, grpc::internal::RpcMethod::NORMAL_RPC,
      new grpc::internal::CallbackUnaryHandler<Bytes, Bytes>(std::move(start)));
}

void RawService::AddReplyStream(
    const char* path,
    std::function<grpc::ServerWriteReactor<Bytes>*(Context*, const Bytes*)> start) {
  Add(path, grpc::internal::RpcMethod::SERVER_STREAMING,
      new grpc::internal::CallbackServerStreamingHandler<Bytes, Bytes>(std::move(start)));
}

void RawService::AddRequestStream(
    const char* path, std::function<grpc::ServerReadReactor<Bytes>*(Context*, Bytes*)> start) {
  Add(path, grpc::internal::RpcMethod::CLIENT_STREAMING,
      new grpc::internal::CallbackClientStreamingHandler<Bytes, Bytes>(std::move(start)));
}

void RawService::AddExchange(
    const char* path, std::function<grpc::ServerBidiReactor<Bytes, Bytes>*(Context*)> start) {
  Add(path, grpc::internal::RpcMethod::BIDI_STREAMING,
      new grpc::internal::CallbackBidiHandler<Bytes, Bytes>(std::move(start)));
}

}  // namespace snapgraph
