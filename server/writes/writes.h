// Live changes to a graph.

#ifndef SNAPGRAPH_SERVER_WRITES_WRITES_H_
#define SNAPGRAPH_SERVER_WRITES_WRITES_H_

#include <string_view>

#include "base/cancellation.h"
#include "base/status.h"
#include "server/runtime/engine.h"

namespace snapgraph {

// Checks the batch's size, request id, keys, weights, times and events, and queues it as
// WriteQueue::Submit() does.
absl::Status SubmitBatch(Engine& engine, std::string_view graph, Flow connection, Batch batch,
                         const Cancellation& cancellation, WriteQueue::Done done);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_WRITES_WRITES_H_
