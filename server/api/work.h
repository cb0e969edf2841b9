// What a handler returns: the part of a call that runs on a worker pool. The request and the reply
// outlive it. Handlers know the messages and the engine, and nothing of gRPC.

#ifndef SNAPGRAPH_SERVER_API_WORK_H_
#define SNAPGRAPH_SERVER_API_WORK_H_

#include <functional>

#include "base/cancellation.h"
#include "base/fair_queue.h"
#include "base/status.h"
#include "server/api/tokens.h"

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

// Fills in the next message of a reply stream. Between messages it holds no worker.
template <class Reply>
using Producer = std::function<absl::StatusOr<Progress>(const Cancellation&, Reply&)>;

// Takes the next message of a request stream, or null if the client has sent its last; the answer
// to null is never kMore.
template <class Request>
using Consumer = std::function<absl::StatusOr<Progress>(const Cancellation&, const Request*)>;

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_API_WORK_H_
