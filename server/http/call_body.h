#ifndef SNAPGRAPH_SERVER_HTTP_CALL_BODY_H_
#define SNAPGRAPH_SERVER_HTTP_CALL_BODY_H_

#include <google/protobuf/message.h>

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "server/http/connection.h"

namespace snapgraph {

// Reads a call's next request from its HTTP body into `message`, which is empty, and returns
// whether there was one. Before the message grows, it asks `hold` for that many bytes in all.
using HoldBytes = std::function<absl::Status(size_t)>;
using RequestReader = std::function<Async<absl::StatusOr<bool>>(
    HttpConnection&, std::string& message, const HoldBytes& hold)>;

// The body is the one request.
RequestReader WholeBodyReader();

// Each request has an envelope. Unless `is_stream`, there must be exactly one.
RequestReader EnvelopeReader(bool is_stream);

// The body is a file. It makes an upload's requests of it, in wire format: `header`, then the
// file's bytes as `data`, and a `commit` only if the body is whole.
RequestReader FileReader(const google::protobuf::Message& header);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_HTTP_CALL_BODY_H_
