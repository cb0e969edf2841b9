#include "formats/tables/header.h"

#include <array>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/text.h"
#include "formats/tables/column_types.h"
#include "formats/tables/weights.h"

namespace snapgraph {
namespace {

// The cell with each run of digits as one 0, so that "u1" and "u27" are equal.
std::string MaskDigits(std::string_view cell) {
  std::string masked;
  for (const char c : cell) {
    if (!absl::ascii_isdigit(c)) {
      masked += c;
    } else if (!masked.ends_with('0')) {
      masked += '0';
    }
  }
  return masked;
}

// What one cell of the first row says of that row, given the column below it. Absent if nothing.
std::optional<FirstRow> ClassifyCell(const std::string& cell, const TypedColumn& below) {
  const CellType type = TypeOfCell(cell);
  if (type == CellType::kMissing) return std::nullopt;
  if (type != CellType::kText) return FirstRow::kData;
  const auto is_most = [&](ptrdiff_t count) { return 2 * count > std::ssize(below.values); };
  const ptrdiff_t digits = std::ranges::count_if(cell, absl::ascii_isdigit);
  if (digits > 0) {
    const std::string masked = MaskDigits(cell);
    const auto is_alike = [&](std::string_view other) { return MaskDigits(other) == masked; };
    // An id: mostly digits, as "034545104X" is, or of the form of those below, as "u1" above "u2".
    if (2 * digits > std::ssize(cell) || is_most(std::ranges::count_if(below.values, is_alike)))
      return FirstRow::kData;
  }
  if (digits == 0 && below.IsValues() && !below.has_text && below.values.size() >= 3 &&
      !WeightRank(cell))
    return FirstRow::kLikelyHeader;
  if (below.IsTime() || is_most(std::ranges::count_if(below.values, IsNumber)))
    return FirstRow::kUnclear;
  return std::nullopt;
}

}  // namespace

bool IsWordCell(std::string_view cell) {
  static constexpr auto kNotWords = std::to_array<std::string_view>(
      {"nan", "-nan", "na", "n/a", "#n/a", "null", "none", "inf", "-inf"});
  return !IsMissingCell(cell) && !IsValueCell(cell) &&
         std::ranges::count(kNotWords, absl::AsciiStrToLower(std::string(cell))) == 0;
}

bool NamesValueColumns(std::span<const std::string> cells) {
  return std::ranges::none_of(cells, IsValueCell) && (cells.empty() || IsWordCell(cells.back()));
}

FirstRow ClassifyFirstRowOfEdges(std::span<const SampleRow> rows) {
  const std::vector<std::string>& names = rows[0].fields;
  if (names.size() < 2 || rows.size() < 2) return FirstRow::kData;
  const std::vector<TypedColumn> below = TypeColumns(rows.subspan(1), names.size());
  // pandas leaves its index's name blank, and numbers the columns that have no names.
  if (names[0].empty() && below[0].IsWhole() && CountsUp(below[0].values, 0))
    return FirstRow::kHeader;
  if (const auto weight = FindWeight(names); weight >= 2U && below[*weight].IsNumeric())
    return FirstRow::kHeader;
  const std::optional<std::string> stem = NumberedStem(names[0], names[1]);
  if (ReusesNames(rows, {}, stem)) return FirstRow::kData;
  if (CountsUp(names, 0) && below[0].has_text && below[1].has_text) return FirstRow::kUnclear;
  if (IsNumber(names[0]) || IsNumber(names[1])) return FirstRow::kData;
  if (stem && IsCommonStem(*stem)) return FirstRow::kHeader;

  std::vector<std::optional<FirstRow>> votes;
  for (size_t i = 0; i < names.size(); ++i) {
    const bool numbered_name =
        stem && TypeOfCell(names[i]) == CellType::kText && below[i].IsValues();
    votes.push_back(numbered_name ? FirstRow::kLikelyHeader : ClassifyCell(names[i], below[i]));
  }
  const auto any = [&](FirstRow vote) { return std::ranges::count(votes, vote) > 0; };
  if (any(FirstRow::kLikelyHeader))
    return any(FirstRow::kData) ? FirstRow::kUnclear : FirstRow::kLikelyHeader;
  const bool doubtful = any(FirstRow::kUnclear) || stem || (names[0] == "u" && names[1] == "v");
  return doubtful ? FirstRow::kUnclear : FirstRow::kData;
}

bool ReusesNames(std::span<const SampleRow> rows, const Endpoints& ends,
                 const std::optional<std::string>& stem) {
  const std::vector<std::string>& names = rows[0].fields;
  const auto is_name = [&](const SampleRow& row, size_t i) {
    const std::string key = i < row.fields.size() && row.fields != names ? row.fields[i] : "";
    return !key.empty() && (key == names[ends.source] || key == names[ends.target] ||
                            (stem && absl::StartsWithIgnoreCase(key, *stem)));
  };
  return std::ranges::any_of(
      rows, [&](auto& row) { return is_name(row, ends.source) || is_name(row, ends.target); });
}

absl::Status AskHeaderOrData(const SampleRow& row) {
  return InvalidArgument(
      "line %d, which starts with %s, may be a header or data; say which with --header or "
      "--no-header, and pass over any lines above it with --skip N",
      row.line, Quoted(row.fields[0]));
}

}  // namespace snapgraph
