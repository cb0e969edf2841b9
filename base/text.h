// Text that came from a user: checking it, and showing it so that it stays text.

#ifndef SNAPGRAPH_BASE_TEXT_H_
#define SNAPGRAPH_BASE_TEXT_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace snapgraph {

absl::Status ValidateUtf8(std::string_view text);

// `text` with its control characters, and any bytes that are not UTF-8, written as \xNN.
std::string Printable(std::string_view text);

// `text` for use inside a message: printable, in quotes, and cut short if long.
std::string Quoted(std::string_view text);

// `text` without case and accents, for a search. It must be UTF-8.
std::string Folded(std::string_view text);

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_TEXT_H_
