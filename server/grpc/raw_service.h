#ifndef SNAPGRAPH_SERVER_GRPC_RAW_SERVICE_H_
#define SNAPGRAPH_SERVER_GRPC_RAW_SERVICE_H_

#include <grpcpp/impl/service_type.h>
#include <grpcpp/support/server_callback.h>

#include <functional>

namespace snapgraph {

// A gRPC service whose methods take and give bytes. With generated code, gRPC would parse a request
// on its own thread before anything could count the memory that this takes.
class RawService : public grpc::Service {
 protected:
  using Bytes = grpc::ByteBuffer;
  using Context = grpc::CallbackServerContext;

  // One for each shape of call. `path` must outlive the service.
  void AddUnary(const char* path,
                std::function<grpc::ServerUnaryReactor*(Context*, const Bytes*, Bytes*)> start);
  void AddReplyStream(
      const char* path,
      std::function<grpc::ServerWriteReactor<Bytes>*(Context*, const Bytes*)> start);
  void AddRequestStream(const char* path,
                        std::function<grpc::ServerReadReactor<Bytes>*(Context*, Bytes*)> start);
  void AddExchange(const char* path,
                   std::function<grpc::ServerBidiReactor<Bytes, Bytes>*(Context*)> start);

 private:
  void Add(const char* path, grpc::internal::RpcMethod::RpcType type,
           grpc::internal::MethodHandler* handler);

  int method_count_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRPC_RAW_SERVICE_H_
