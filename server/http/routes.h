#ifndef SNAPGRAPH_SERVER_HTTP_ROUTES_H_
#define SNAPGRAPH_SERVER_HTTP_ROUTES_H_

#include <functional>

#include "server/calls/call.h"
#include "server/http/connection.h"
#include "server/http/origins.h"

namespace snapgraph {

// The API, the uploads, the console and /health. The environment must outlive the handler, and
// `is_ready` must be thread-safe.
HttpConnection::Handler ApiRoutes(CallEnvironment& environment, OriginPolicy policy,
                                  std::function<bool()> is_ready);

// /metrics alone. The metrics must outlive the handler.
HttpConnection::Handler MetricsRoutes(Metrics& metrics);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_HTTP_ROUTES_H_
