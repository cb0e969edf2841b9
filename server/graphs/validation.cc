#include "server/graphs/validation.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "base/text.h"

namespace snapgraph {

absl::Status ValidateName(std::string_view what, std::string_view name) {
  const auto allowed = [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || c == '-' || c == '.';
  };
  if (!name.empty() && name.size() <= 128 && absl::ascii_isalnum(name[0]) &&
      std::ranges::all_of(name, allowed)) {
    return absl::OkStatus();
  }
  return InvalidArgument(
      "%s cannot name a %s; use 1 to 128 ASCII letters, digits, '_', '-' and '.', starting with a "
      "letter or a digit",
      Quoted(name), what);
}

absl::Status ValidateWeight(float weight) {
  if (std::isfinite(weight) && weight >= 0) return absl::OkStatus();
  return InvalidArgument("a weight must be finite and at least 0, not %g", weight);
}

}  // namespace snapgraph
