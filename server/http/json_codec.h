#ifndef SNAPGRAPH_SERVER_HTTP_JSON_CODEC_H_
#define SNAPGRAPH_SERVER_HTTP_JSON_CODEC_H_

#include <google/protobuf/message.h>

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/cancellation.h"

namespace snapgraph {

// Reading Protobuf's JSON mapping.

// The memory that JsonToWire() takes for each byte of JSON, and beside that for each value.
inline constexpr size_t kJsonByteCost = 4;
inline constexpr size_t kJsonValueCost = 56;

// The message in protobuf's wire format, so that its memory can be counted before it is parsed.
// It first asks `hold` for its own. A field that the type lacks is INVALID_ARGUMENT: a misspelt
// filter must not go unnoticed.
absl::StatusOr<std::string> JsonToWire(const google::protobuf::Descriptor& type,
                                       std::string_view json,
                                       absl::FunctionRef<absl::Status(size_t)> hold,
                                       const Cancellation& cancellation);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_HTTP_JSON_CODEC_H_
