// A word that tells a program which of its causes a status code has.

#ifndef SNAPGRAPH_BASE_REASON_H_
#define SNAPGRAPH_BASE_REASON_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/cord.h"

namespace snapgraph {

inline constexpr const char* kReasonKey = "snapgraph-reason";  // Also its key in gRPC's metadata.

inline constexpr std::string_view kNoSuchGraph = "NO_SUCH_GRAPH";
inline constexpr std::string_view kNoSuchNode = "NO_SUCH_NODE";
inline constexpr std::string_view kNoSuchModel = "NO_SUCH_MODEL";
inline constexpr std::string_view kNewerThanModel = "NEWER_THAN_MODEL";
inline constexpr std::string_view kRequestIdReused = "REQUEST_ID_REUSED";
inline constexpr std::string_view kNotPinned = "NOT_PINNED";
inline constexpr std::string_view kBusy = "BUSY";
inline constexpr std::string_view kUnconfirmed = "UNCONFIRMED";  // It may yet take effect.
inline constexpr std::string_view kGraphLimit = "GRAPH_LIMIT";

inline absl::Status WithReason(std::string_view reason, absl::Status status) {
  status.SetPayload(kReasonKey, absl::Cord(std::string(reason)));
  return status;
}

// Empty if there is none.
inline std::string ReasonOf(const absl::Status& status) {
  return std::string(status.GetPayload(kReasonKey).value_or(absl::Cord()));
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_REASON_H_
