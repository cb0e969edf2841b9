#ifndef SNAPGRAPH_SERVER_WRITES_WRITE_HANDLERS_H_
#define SNAPGRAPH_SERVER_WRITES_WRITE_HANDLERS_H_

#include "server/api/work.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/writes.pb.h"

namespace snapgraph::handlers {

Starter<v1::WriteRequest, v1::WriteResponse> Write(Engine& engine, const Caller& caller);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_WRITES_WRITE_HANDLERS_H_
