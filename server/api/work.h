// What a handler returns.
//
// A handler runs on the transport's thread. It converts and checks the request without blocking,
// and returns the work that is left, which runs on a pool. The request and the reply outlive that
// work. Handlers know the API's messages and their feature's logic, but no transport and no
// storage.

#ifndef SNAPGRAPH_SERVER_API_WORK_H_
#define SNAPGRAPH_SERVER_API_WORK_H_

#include <functional>
#include <utility>

#include "base/cancellation.h"
#include "base/fair_queue.h"
#include "base/status.h"
#include "server/api/tokens.h"
#include "server/runtime/engine.h"

namespace snapgraph {

struct Caller {
  Role role = Role::kNobody;
  Flow connection = 0;
};

// Fills in a unary call's reply.
using Work = std::function<absl::Status(const Cancellation&)>;

using Done = std::function<void(const absl::Status&)>;

// Starts work that waits in a queue of its own, and never blocks. Unless it fails, the work fills
// in the reply and then calls `done`, once.
template <class Request, class Reply>
using Starter = std::function<absl::Status(const Request&, Reply&, const Cancellation&, Done done)>;

enum class Progress { kMore, kDone };

// Fills in the next message of a reply stream. Between messages it holds no worker. On the query
// pool a step that takes long is cancelled and taken again, so one that fails must not move on.
template <class Reply>
using Producer = std::function<absl::StatusOr<Progress>(const Cancellation&, Reply&)>;

// Takes the next message of a request stream, or null if the client has sent its last; the answer
// to null is never kMore.
template <class Request>
using Consumer = std::function<absl::StatusOr<Progress>(const Cancellation&, const Request*)>;

// Heavy work that can run within its call or as a job, so it must not refer to the request.
template <class Reply>
struct Plan {
  JobRecord job;  // Its graph, revision and memory.
  std::function<absl::Status(IfBusy, const WorkContext&, Reply&)> run;
};

template <class Reply>
absl::StatusOr<Work> WithinCall(Engine& engine, absl::StatusOr<Plan<Reply>> plan, Reply& reply) {
  SG_RETURN_IF_ERROR(plan.status());
  return [&engine, &reply, run = std::move(plan->run)](const Cancellation& cancellation) {
    return run(IfBusy::kFail, {engine.heavy(), cancellation}, reply);
  };
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_API_WORK_H_
