#ifndef SNAPGRAPH_SERVER_CALLS_CALL_H_
#define SNAPGRAPH_SERVER_CALLS_CALL_H_

#include <google/protobuf/arena.h>
#include <google/protobuf/io/zero_copy_stream.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/cancellation.h"
#include "server/api/admission.h"
#include "server/api/authorizer.h"
#include "server/api/methods.h"
#include "server/calls/query_hints.h"
#include "server/metrics/metrics.h"

namespace snapgraph {

// What all calls share.
struct CallEnvironment {
  Engine& engine;
  Metrics& metrics;
  Admission& admission;
  const Authorizer& authorizer;
  QueryHints hints;
  std::atomic<size_t> small_queries = 0;  // The open calls that might be cheap.
};

// What a transport knows of a call once its headers have come.
struct CallOrigin {
  Flow connection = 0;
  Cancellation::Clock::time_point deadline;
  std::string_view authorization;                   // Must outlive the call.
  std::function<void(const absl::Status&)> cancel;  // As in OpenCall.
};

// What the client is told at the end.
struct CallEnd {
  absl::Status status;
  std::vector<std::pair<const char*, std::string>> trailers;
};

// What every call has, whatever its shape and its transport: its messages, a turn on a pool, a
// deadline, a share of the server's limits, and a record in the metrics. One thread at a time.
//
// A step that returns OK has passed the call on, to the transport or to another step, so the call
// may be gone by then. A step that fails ends the call through Fail().
class Call {
 public:
  Call(const Call&) = delete;
  virtual ~Call() { StopCounting(); }

 protected:
  using RequestBytesReader = std::unique_ptr<google::protobuf::io::ZeroCopyInputStream>;

  Call(CallEnvironment& environment, const Method& method, CallOrigin origin);

  // The transport's part. It holds the bytes of one request and of one reply.
  virtual std::string_view Header(const char* key) const = 0;  // Empty if there is none.
  virtual size_t RequestBytes() const = 0;                     // The memory that reading it takes.
  virtual absl::StatusOr<RequestBytesReader> OpenRequest() = 0;  // From its start, in wire format.
  virtual void DropRequest() = 0;
  virtual absl::StatusOr<size_t> SetReply(const Method::Message& reply) = 0;  // Returns its size.

  // Call it first. It checks the token, and counts the call against the server's limits.
  absl::Status Admit();

  // Runs `next` once the store is as fresh as the caller asks, which outside a cluster is at once.
  void AwaitLog(std::function<void()> next);

  // Counts the request's memory, parses it, and runs `next`. A large one is parsed on a pool.
  void Receive(std::function<absl::Status()> next);

  // The parts of Receive(), for a caller that is on a pool anyway.
  absl::Status HoldUnparsed(size_t bytes);
  absl::Status Parse();
  void ReleaseRequest();

  // Runs `work` on the method's pool, and if that succeeds, `next`. Only the first can be refused.
  //
  // A query's work gets one time slice. If that runs out, it is stopped and run again on the pool
  // for slow queries, with the reply cleared. While few are open, a cheap one first gets a
  // short slice on this thread.
  void Schedule(Work work, std::function<absl::Status()> next);

  // Moves the reply to the transport, and counts its memory.
  absl::Status TakeReply();

  virtual void Fail(const absl::Status& status) = 0;

  // Counts the call, logs a failure that is the server's own, and returns what to tell the client.
  // Whatever refers to the request must be gone.
  CallEnd Conclude(const absl::Status& status);

  Engine& engine() const { return environment_.engine; }
  const Method& method() const { return method_; }
  Caller caller() const { return {role_, connection_}; }
  const Method::Message& request() const { return *request_; }
  Method::Message& reply() const { return *reply_; }
  Cancellation& cancellation() { return cancellation_; }
  Admission::Ticket& ticket() { return ticket_; }

 private:
  bool is_query() const { return method_.pool == &Engine::queries; }
  bool is_cheap() const;
  void StopCounting();
  bool IsUploadPart(size_t bytes) const;
  absl::Status CountParsed();
  void Classify();
  void Submit(WorkerPool& pool, Flow flow, WorkerPool::Task task);
  void ScheduleQuery();
  void ScheduleSlowQuery();
  // Runs the work for at most this long, and returns whether the slice was enough.
  bool RunSlice(std::chrono::milliseconds length, absl::Status& status);
  void RunCheapQuery();
  void RunQuery();
  void RunSlowQuery();
  absl::Status RunWork(const Cancellation& cancellation);
  void Proceed(absl::Status status);

  CallEnvironment& environment_;
  const Method& method_;
  const Cancellation::Clock::time_point deadline_;
  const std::chrono::steady_clock::time_point arrival_ = std::chrono::steady_clock::now();
  const std::string_view authorization_;
  const Flow connection_;
  Role role_ = Role::kNobody;

  Flow flow_;                // For all pools but that of quick queries, which goes by connection.
  uint64_t query_kind_ = 0;  // For the hints.
  uint64_t call_id_ = 0;
  bool is_counted_ = false;  // In `small_queries`.
  bool is_slow_ = false;
  bool is_under_way_ = false;  // Once a stream has begun, no full queue refuses it.
  Work work_;
  std::function<absl::Status()> next_;

  std::optional<google::protobuf::Arena> arena_;  // A batch has thousands of small messages.
  Method::Message* request_ = nullptr;            // In the arena.
  std::unique_ptr<Method::Message> reply_;
  Cancellation cancellation_;
  Admission::Ticket ticket_;  // Last, since other threads reach the call through it.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_CALLS_CALL_H_
