// Assertions on absl::Status and absl::StatusOr.

#ifndef SNAPGRAPH_TESTS_SUPPORT_STATUS_H_
#define SNAPGRAPH_TESTS_SUPPORT_STATUS_H_

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>
#include <utility>

#include "base/status.h"

namespace snapgraph {

// The result of a step that must succeed. GoogleTest reports the exception as the test's failure.
inline void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

template <class T>
T Must(absl::StatusOr<T> result) {
  Must(result.status());
  return *std::move(result);
}

// Matches a status with this code whose message contains `text`.
inline auto Fails(absl::StatusCode code, const std::string& text = "") {
  return testing::AllOf(
      testing::Property(&absl::Status::code, code),
      testing::Property(&absl::Status::message,
                        testing::ResultOf([](auto message) { return std::string(message); },
                                          testing::HasSubstr(text))));
}

inline auto IsInvalid(const std::string& text) {
  return Fails(absl::StatusCode::kInvalidArgument, text);
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_TESTS_SUPPORT_STATUS_H_
