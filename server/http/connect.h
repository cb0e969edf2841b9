#ifndef SNAPGRAPH_SERVER_HTTP_CONNECT_H_
#define SNAPGRAPH_SERVER_HTTP_CONNECT_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "server/calls/call.h"

namespace snapgraph {

// How the Connect protocol (connectrpc.com/docs/protocol) spells statuses and frames messages.

unsigned HttpStatusOf(absl::StatusCode code);

// As in "not_found".
std::string ConnectCodeOf(absl::StatusCode code);

// The body of a reply that is an error.
std::string ErrorJson(const absl::Status& status);

// A stream's last message.
std::string EndOfStreamJson(const CallEnd& end);

// What stands before each message of a stream.
struct Envelope {
  static constexpr size_t kBytes = 5;
  static constexpr uint8_t kEndOfStream = 2;

  static Envelope Decode(std::string_view bytes);  // Requires kBytes of them.
  std::string Encode() const;

  uint8_t flags = 0;
  uint32_t size = 0;
};

// What a Content-Type says of a call's messages.
struct Codec {
  // Absent for any type that is not the protocol's, such as a form's.
  static std::optional<Codec> Of(std::string_view content_type);

  std::string_view content_type() const;

  bool is_json = true;
  bool has_envelopes = false;
};

// In lower case, and without parameters.
std::string MediaTypeOf(std::string_view content_type);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_HTTP_CONNECT_H_
