#include "server/api/call_options.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/strings/numbers.h"
#include "base/metadata.h"
#include "base/status.h"
#include "base/text.h"

namespace snapgraph {

absl::StatusOr<CallOptions> CallOptions::Read(
    const Method& method, absl::FunctionRef<std::string_view(const char*)> header) {
  const auto read = [&](const char* key) -> absl::StatusOr<std::optional<uint64_t>> {
    const std::string_view text = header(key);
    if (text.empty()) return std::optional<uint64_t>();
    if (uint64_t number = 0; absl::SimpleAtoi({text.data(), text.size()}, &number))
      return std::optional(number);
    return InvalidArgument("the metadata %s must be a whole number, not %s", key, Quoted(text));
  };
  SG_ASSIGN_OR_RETURN(const std::optional<uint64_t> position, read(kPositionKey));
  SG_ASSIGN_OR_RETURN(const std::optional<uint64_t> max_lag, read(kMaxLagKey));
  SG_ASSIGN_OR_RETURN(const std::optional<uint64_t> call_id, read(kCallIdKey));

  CallOptions options;
  if (!method.is_idempotent) options.call_id = call_id.value_or(0);
  if (method.access.changes_store) return options;  // A change must start from the latest state.
  constexpr uint64_t kYearMs = uint64_t{366} * 86'400'000;
  options.freshness.position = position.value_or(0);
  if (max_lag) options.freshness.max_lag = std::chrono::milliseconds(std::min(*max_lag, kYearMs));
  return options;
}

}  // namespace snapgraph
