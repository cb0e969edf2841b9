#ifndef SNAPGRAPH_SERVER_HTTP_HTTP_CALL_H_
#define SNAPGRAPH_SERVER_HTTP_HTTP_CALL_H_

#include "server/calls/call.h"
#include "server/http/call_body.h"
#include "server/http/connect.h"
#include "server/http/connection.h"

namespace snapgraph {

// How one call's messages travel.
struct CallFormat {
  RequestReader read;
  bool reads_json = true;
  Codec replies;  // Without envelopes, a stream's replies are JSON Lines.
};

// Runs the connection's current request as a call of `method`, and answers it.
Async<> RunCall(CallEnvironment& environment, const Method& method, CallFormat format,
                HttpConnection& connection);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_HTTP_HTTP_CALL_H_
