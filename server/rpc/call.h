#ifndef SNAPGRAPH_SERVER_RPC_CALL_H_
#define SNAPGRAPH_SERVER_RPC_CALL_H_

#include <google/protobuf/message.h>
#include <grpcpp/server_context.h>

#include <chrono>
#include <string_view>

#include "base/cancellation.h"
#include "base/worker_pool.h"
#include "server/rpc/admission.h"
#include "server/rpc/metrics.h"

namespace snapgraph {

// What every call has, whatever its shape: a pool, a deadline, a share of the server's limits, and
// a record in the metrics.
class Call {
 public:
  struct Route {
    std::string_view method;  // A literal.
    WorkerPool& pool;
    Metrics& metrics;
    Admission& admission;
    grpc::CallbackServerContext& context;
    const google::protobuf::Message* request;  // Null if requests come as a stream.
  };

  explicit Call(const Route& route)
      : route_(route),
        cancellation_(route.context.deadline()),
        ticket_(route.admission, route.context.c_call()) {}

  // Call it first. These two are UNAVAILABLE if the server has no room.
  absl::Status Admit(bool is_stream);
  absl::Status Hold(const google::protobuf::Message& request);

  // Frees a stream's last request, whose memory Clear() would keep.
  template <class Request>
  void Release(Request& request) {
    Request().Swap(&request);
    ticket_.HoldRequest(0).IgnoreError();
  }

  void SetWaitingForClient(bool waiting) { ticket_.SetWaiting(waiting); }

  Cancellation& cancellation() { return cancellation_; }

  // Queues the call's next step. Only the first can be refused, with UNAVAILABLE. Once this has
  // succeeded, the step may already have ended the call and destroyed it.
  absl::Status Schedule(WorkerPool::Task step);

  // Counts the call, logs a failure that is the server's own, and returns what to tell the client.
  grpc::Status Conclude(const absl::Status& status);

 private:
  const Route route_;
  const std::chrono::steady_clock::time_point arrival_ = std::chrono::steady_clock::now();
  Cancellation cancellation_;
  Admission::Ticket ticket_;
  bool queued_ = false;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RPC_CALL_H_
