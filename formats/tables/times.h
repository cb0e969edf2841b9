// Times and durations as people write them.

#ifndef SNAPGRAPH_FORMATS_TABLES_TIMES_H_
#define SNAPGRAPH_FORMATS_TABLES_TIMES_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/status.h"

namespace snapgraph {

// What one cell cannot tell of itself, and its column can.
struct TimeFormat {
  std::string dates;          // "dmy" or "mdy" for dates such as 03/04/2021; empty if unknown.
  bool packed_dates = false;  // Whether 20210403 is a date, and not a number of seconds.
};

TimeFormat GuessTimeFormat(std::span<const std::string_view> values);

// Milliseconds since 1970. A number is in seconds below 1e11, and above that in the milli-, micro-
// or nanoseconds that make it a time of ours. A date may have a time of day, and then a zone; the
// default is UTC. It is not yet checked with CheckEventTime().
absl::StatusOr<int64_t> ParseTime(std::string_view text, const TimeFormat& format = {});

// For a time that is typed, and so has no column. "now" is one too.
absl::StatusOr<int64_t> ParseOneTime(std::string_view text, const std::string& dates = "");

// Whether the error of ParseTime() is only that the day and the month may be either way round.
bool IsDateOrderInDoubt(const absl::Status& status);

// Milliseconds, from a number and a unit: s, min, h, d, w or y, as in "90d" or "1.5h".
absl::StatusOr<int64_t> ParseDuration(std::string_view text);
std::string FormatDuration(int64_t milliseconds);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_TABLES_TIMES_H_
