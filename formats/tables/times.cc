#include "formats/tables/times.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ctime>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/time/civil_time.h"
#include "absl/time/time.h"
#include "base/events.h"
#include "base/reason.h"
#include "base/text.h"
#include "formats/tables/field_splitter.h"
#include "formats/tables/weights.h"

namespace snapgraph {
namespace {

constexpr std::string_view kDateOrder = "DATE_ORDER";

// There is no "m", which people write for both minutes and months.
constexpr auto kUnits = std::to_array<std::pair<std::string_view, int64_t>>({{"y", 365 * kDay},
                                                                             {"w", 7 * kDay},
                                                                             {"d", kDay},
                                                                             {"h", 3600 * kSecond},
                                                                             {"min", 60 * kSecond},
                                                                             {"s", kSecond}});

std::optional<int64_t> ParseUnixTime(std::string_view text) {
  constexpr int64_t kMostSeconds = 100'000'000'000;
  int64_t whole = 0;
  if (const auto [end, error] = std::from_chars(text.begin(), text.end(), whole);
      error == std::errc() && end == text.end()) {
    if (whole > -kMostSeconds && whole < kMostSeconds) return whole * kSecond;
    while (whole / kSecond >= kMostSeconds) whole /= 1000;
    return whole;
  }
  std::optional<double> number = ParseNumber(text, DecimalMark::kPoint);
  if (!number || std::abs(*number) >= 1e19) return std::nullopt;
  if (std::abs(*number) < kMostSeconds) return std::llround(*number * kSecond);
  while (std::abs(*number) / kSecond >= kMostSeconds) *number /= 1000;
  return std::llround(*number);
}

std::optional<int64_t> StartOfDay(int year, int month, int day) {
  const absl::CivilDay date(year, month, day);
  if (date.month() != month || date.day() != day) return std::nullopt;  // It was normalized.
  return (date - absl::CivilDay(1970)) * kDay;
}

// As in 20210403 or 20210403143000.
std::optional<int64_t> ParsePackedDate(std::string_view text) {
  if ((text.size() != 8 && text.size() != 12 && text.size() != 14) ||
      !std::ranges::all_of(text, absl::ascii_isdigit) ||
      !(text.starts_with("19") || text.starts_with("20")))
    return std::nullopt;
  const auto two = [&](size_t i) {
    return i < text.size() ? 10 * (text[i] - '0') + text[i + 1] - '0' : 0;
  };
  const std::optional<int64_t> day = StartOfDay(100 * two(0) + two(2), two(4), two(6));
  if (!day || two(8) > 23 || two(10) > 59 || two(12) > 60) return std::nullopt;
  return *day + ((two(8) * 60 + two(10)) * 60 + two(12)) * kSecond;
}

struct DateParts {
  std::array<int, 3> numbers{};  // As written, but with the year in full.
  bool is_year_first = false;
  bool has_dots = false;  // Wherever dots are used, the day comes before the month.
  std::string_view rest;
};

std::optional<DateParts> SplitDate(std::string_view text) {
  DateParts parts;
  std::array<size_t, 3> digits{};
  for (size_t i = 0; i < 3; ++i) {
    digits[i] = std::min(text.find_first_not_of("0123456789"), text.size());
    if (digits[i] != 1 && digits[i] != 2 && digits[i] != 4) return std::nullopt;
    std::from_chars(text.data(), text.data() + digits[i], parts.numbers[i]);
    text.remove_prefix(digits[i]);
    if (i == 2) break;
    if (text.find_first_of("-/.") != 0) return std::nullopt;
    parts.has_dots = text[0] == '.';
    text.remove_prefix(1);
  }
  parts.is_year_first = digits[0] == 4;
  parts.rest = text;
  if (parts.is_year_first) return parts;
  if (digits[2] == 2) parts.numbers[2] += parts.numbers[2] < 69 ? 2000 : 1900;  // As POSIX has it.
  return digits[2] == 1 ? std::nullopt : std::optional(parts);
}

// The milliseconds since midnight in UTC, from what follows a date.
std::optional<int64_t> ParseClock(std::string_view text) {
  if (text.empty()) return 0;
  if (text.find_first_of("T ,") != 0) return std::nullopt;
  if (text.ends_with(" UTC") || text.ends_with(" GMT")) text.remove_suffix(4);
  text = TrimBlanks(text.substr(1));
  if (text.empty() || !absl::ascii_isdigit(text[0]) || text.size() > 40) return std::nullopt;
  for (const char* format :
       {"%H:%M:%E*S", "%H:%M:%E*S %Ez", "%H:%M", "%H:%M %Ez", "%I:%M:%S %p", "%I:%M %p"}) {
    if (absl::Time time; absl::ParseTime(format, {text.data(), text.size()}, &time, nullptr))
      return absl::ToUnixMillis(time);
  }
  return std::nullopt;
}

// As in "3 Apr 2021", "03-Apr-21" or "April 3, 2021 14:30".
std::optional<int64_t> ParseDateWithMonthName(const std::string& text) {
  for (const char* format : {"%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%b %d %Y"}) {
    std::tm date{};
    const char* const rest = strptime(text.c_str(), format, &date);
    if (rest == nullptr || date.tm_year < 0) continue;
    const std::optional<int64_t> day =
        StartOfDay(1900 + date.tm_year, date.tm_mon + 1, date.tm_mday);
    const std::optional<int64_t> clock = ParseClock({rest, text.data() + text.size()});
    if (day && clock) return *day + *clock;
  }
  return std::nullopt;
}

}  // namespace

TimeFormat GuessTimeFormat(std::span<const std::string_view> values) {
  TimeFormat format;
  size_t packed = 0;
  for (const std::string_view value : values) {
    packed += ParsePackedDate(value) ? 1 : 0;
    const std::optional<DateParts> parts = SplitDate(value);
    if (!parts || parts->is_year_first || !format.dates.empty()) continue;
    if (parts->numbers[0] > 12) format.dates = "dmy";
    if (parts->numbers[1] > 12) format.dates = "mdy";
  }
  format.packed_dates = packed > 0 && 10 * packed >= 9 * values.size();
  return format;
}

absl::StatusOr<int64_t> ParseTime(std::string_view text, const TimeFormat& format) {
  std::optional<int64_t> time = format.packed_dates ? ParsePackedDate(text) : ParseUnixTime(text);
  if (time) return *time;
  if (std::optional<DateParts> parts = SplitDate(text)) {
    auto& [first, second, third] = parts->numbers;
    if (!parts->is_year_first) {
      const bool is_clear = parts->has_dots || first > 12 || second > 12;
      if (format.dates.empty() && !is_clear) {
        return WithReason(kDateOrder,
                          InvalidArgument("in the date %s the day may come first or second; say "
                                          "which with --dates dmy or --dates mdy",
                                          Quoted(text)));
      }
      if (format.dates.empty() ? second > 12 : format.dates == "mdy") std::swap(first, second);
      std::swap(first, third);
    }
    const std::optional<int64_t> day = StartOfDay(first, second, third);
    const std::optional<int64_t> clock = ParseClock(parts->rest);
    if (day && clock) return *day + *clock;
  } else if (const std::optional<int64_t> named = ParseDateWithMonthName(std::string(text))) {
    return *named;
  }
  return InvalidArgument(
      "%s is not a time; write Unix time or ISO 8601, as in 2021-04-03T14:30:00Z", Quoted(text));
}

absl::StatusOr<int64_t> ParseOneTime(std::string_view text, const std::string& dates) {
  if (text == "now") return Now();
  return ParseTime(text, {dates, /*packed_dates=*/ParsePackedDate(text).has_value()});
}

bool IsDateOrderInDoubt(const absl::Status& status) { return ReasonOf(status) == kDateOrder; }

absl::StatusOr<int64_t> ParseDuration(std::string_view text) {
  for (const auto& [unit, length] : kUnits) {
    if (!text.ends_with(unit)) continue;
    const std::optional<double> count =
        ParseNumber(text.substr(0, text.size() - unit.size()), DecimalMark::kPoint);
    const double milliseconds = count.value_or(0) * static_cast<double>(length);
    if (milliseconds >= 1 && milliseconds < 1e16) return std::llround(milliseconds);
  }
  return InvalidArgument(
      "%s is not a length of time; write a number above 0 and s, min, h, d, w or y, as in 90d",
      Quoted(text));
}

std::string FormatDuration(int64_t milliseconds) {
  for (const auto& [unit, length] : kUnits) {
    if (unit != "y" && unit != "w" && milliseconds % length == 0)
      return absl::StrFormat("%d%s", milliseconds / length, unit);
  }
  return absl::StrFormat("%.3fs", static_cast<double>(milliseconds) / kSecond);
}

}  // namespace snapgraph
