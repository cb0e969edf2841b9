// Building and passing on absl::Status values. A message states the cause and, where the caller can
// do something about it, the remedy.

#ifndef SNAPGRAPH_BASE_STATUS_H_
#define SNAPGRAPH_BASE_STATUS_H_

#include <sstream>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"

#define SG_RETURN_IF_ERROR(expression) \
  SG_RETURN_IF_ERROR_AS(SG_CONCAT(sg_status_, __COUNTER__), expression)

#define SG_ASSIGN_OR_RETURN(target, expression) \
  SG_ASSIGN_OR_RETURN_AS(SG_CONCAT(sg_result_, __COUNTER__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are names and declarations.
#define SG_RETURN_IF_ERROR_AS(name, expression)                    \
  do {                                                             \
    if (absl::Status name = (expression); !name.ok()) return name; \
  } while (false)

#define SG_ASSIGN_OR_RETURN_AS(name, target, expression) \
  auto name = (expression);                              \
  if (!name.ok()) return std::move(name).status();       \
  target = *std::move(name)
// NOLINTEND(bugprone-macro-parentheses)

#define SG_CONCAT(a, b) SG_CONCAT_EXPANDED(a, b)
#define SG_CONCAT_EXPANDED(a, b) a##b

namespace snapgraph {

template <class... Args>
absl::Status Error(absl::StatusCode code, const absl::FormatSpec<Args...>& format,
                   const Args&... args) {
  return {code, absl::StrFormat(format, args...)};
}

template <class... Args>
absl::Status InvalidArgument(const absl::FormatSpec<Args...>& format, const Args&... args) {
  return Error(absl::StatusCode::kInvalidArgument, format, args...);
}

// INVALID_ARGUMENT, naming the field and its range, unless low <= value <= high. NaN is refused.
template <class T>
absl::Status CheckRange(std::string_view field, T value, std::type_identity_t<T> low,
                        std::type_identity_t<T> high) {
  if (value >= low && value <= high) return absl::OkStatus();
  std::ostringstream message;
  message << field << " must be between " << low << " and " << high << ", not " << value;
  return absl::InvalidArgumentError(message.str());
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_STATUS_H_
