#ifndef SNAPGRAPH_SERVER_HTTP_JSON_CODEC_H_
#define SNAPGRAPH_SERVER_HTTP_JSON_CODEC_H_

#include <google/protobuf/message.h>

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace snapgraph {

// Protobuf's JSON mapping.

// The most memory that JsonToWire() takes for a byte of JSON.
inline constexpr size_t kJsonGrowth = 8;

// The message in protobuf's wire format, so that its memory can be counted before it is parsed.
// A field that the type lacks is INVALID_ARGUMENT: a misspelt filter must not go unnoticed.
absl::StatusOr<std::string> JsonToWire(const google::protobuf::Descriptor& type,
                                       std::string_view json);

absl::StatusOr<std::string> MessageToJson(const google::protobuf::Message& message);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_HTTP_JSON_CODEC_H_
