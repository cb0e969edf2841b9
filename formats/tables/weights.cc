#include "formats/tables/weights.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "formats/tables/field_splitter.h"

namespace snapgraph {

absl::StatusOr<std::optional<DecimalMark>> DecimalMarkNamed(std::string_view name) {
  if (name.empty()) return std::optional<DecimalMark>();
  if (name != "point" && name != "comma") return InvalidArgument("--decimal is point or comma");
  return std::optional(name == "comma" ? DecimalMark::kComma : DecimalMark::kPoint);
}

std::optional<double> ParseNumber(std::string_view text, DecimalMark mark) {
  if (text.starts_with('+')) text.remove_prefix(1);
  std::string with_point;
  if (mark == DecimalMark::kComma) {
    if (text.find('.') != std::string_view::npos) return std::nullopt;
    with_point = text;
    std::ranges::replace(with_point, ',', '.');
    text = with_point;
  }
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

bool IsNumber(std::string_view text) {
  return ParseNumber(text, DecimalMark::kPoint) || ParseNumber(text, DecimalMark::kComma);
}

DecimalMark GuessDecimalMark(std::span<const std::string_view> values) {
  const auto proves_comma = [](std::string_view value) {
    const size_t comma = value.find(',');
    if (comma == std::string_view::npos || !ParseNumber(value, DecimalMark::kComma)) return false;
    return value.size() - comma != 4 || comma > 3 || value.starts_with('0');
  };
  return std::ranges::any_of(values, proves_comma) ? DecimalMark::kComma : DecimalMark::kPoint;
}

absl::StatusOr<float> ParseWeight(std::string_view text, DecimalMark mark) {
  const std::optional<double> value = ParseNumber(text, mark);
  if (!value && IsNumber(text)) {
    return InvalidArgument(
        "the weight %s may have a decimal mark or a thousands separator; remove any thousands "
        "separators, and name the mark with --decimal point or --decimal comma",
        Quoted(text));
  }
  if (!value || *value < 0) {
    return InvalidArgument(
        "the weight %s is not a plain number of at least 0; correct it, or ignore the weights with "
        "--unweighted",
        Quoted(text));
  }
  // The shortest decimal for the largest float32 lies a little above it.
  if (*value >= 0x1.ffffffp127 || (*value > 0 && static_cast<float>(*value) == 0)) {
    return InvalidArgument("the weight %s does not fit a float32; rescale the weights",
                           Quoted(text));
  }
  return static_cast<float>(*value);
}

absl::StatusOr<std::vector<EventType>> ParseEventWeights(std::string_view text, char separator) {
  std::vector<EventType> types;
  for (const absl::string_view part :
       absl::StrSplit(absl::string_view(text.data(), text.size()), separator)) {
    const std::string_view pair(part.data(), part.size());
    const size_t equals = pair.find('=');
    const std::optional<double> weight =
        ParseNumber(TrimBlanks(pair.substr(equals + 1)), DecimalMark::kPoint);
    if (equals == std::string_view::npos || !weight || std::abs(*weight) > 1e30)
      return InvalidArgument("%s gives no event its weight; write them as in view=1%cpurchase=5",
                             Quoted(pair), separator);
    types.push_back({std::string(TrimBlanks(pair.substr(0, equals))), static_cast<float>(*weight)});
  }
  return types;
}

std::string FormatEventWeights(std::span<const EventType> types, char separator) {
  std::string text;
  for (const auto& [name, weight] : types) {
    if (!text.empty()) text += separator;
    text += name + "=" +
            absl::StrReplaceAll(FormatFloat(weight), {{"e+", "e"}});  // '+' may be the separator.
  }
  return text;
}

std::string FormatFloat(float value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr};
}

}  // namespace snapgraph
