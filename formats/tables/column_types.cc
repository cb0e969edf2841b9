#include "formats/tables/column_types.h"

#include <algorithm>
#include <array>
#include <map>
#include <regex>

#include "absl/strings/ascii.h"
#include "formats/tables/weights.h"

namespace snapgraph {

std::optional<double> ParseTruth(std::string_view text) {
  if (text.size() > 5) return std::nullopt;
  const std::string word = absl::AsciiStrToLower(std::string(text));
  if (word != "true" && word != "false") return std::nullopt;
  return word == "true" ? 1 : 0;
}

bool IsValueCell(std::string_view cell) { return IsNumber(cell) || ParseTruth(cell); }

bool IsMissingCell(std::string_view cell) {
  static constexpr auto kMissing = std::to_array<std::string_view>(
      {"", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", "None", "\\N"});
  return std::ranges::count(kMissing, cell) > 0;
}

bool IsWholeFloat(std::string_view cell) {
  constexpr size_t kExactDigits = 15;
  return cell.size() > 2 && cell.size() <= kExactDigits + 2 && cell.ends_with(".0") &&
         std::ranges::all_of(cell.substr(0, cell.size() - 2), absl::ascii_isdigit);
}

CellType TypeOfCell(std::string_view cell) {
  static const std::regex date(
      R"((\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d)([ T].*)?)");
  if (IsMissingCell(cell)) return CellType::kMissing;
  if (std::ranges::all_of(cell, absl::ascii_isdigit)) {
    const bool is_time = (cell.size() == 10 || cell.size() == 13) && cell >= "1" && cell < "3";
    return is_time ? CellType::kUnixTime : CellType::kWhole;
  }
  if (IsNumber(cell)) return CellType::kNumber;
  cell = cell.substr(0, 11);
  return std::regex_match(cell.begin(), cell.end(), date) ? CellType::kDate : CellType::kText;
}

std::vector<TypedColumn> TypeColumns(std::span<const SampleRow> rows, size_t width) {
  std::vector<TypedColumn> columns(width);
  for (size_t i = 0; i < width; ++i) {
    TypedColumn& column = columns[i];
    std::map<CellType, size_t> counts;
    for (const SampleRow& row : rows) {
      if (i < row.fields.size() && !row.fields[i].empty())
        ++counts[TypeOfCell(column.values.emplace_back(row.fields[i]))];
    }
    column.has_text = counts.contains(CellType::kText);
    const size_t present = column.values.size() - counts[CellType::kMissing];
    counts.erase(CellType::kMissing);
    for (size_t fitting = 0; const auto& [type, count] : counts) {
      column.type = type;
      fitting += count;
      if (10 * fitting >= 9 * present) break;
    }
  }
  return columns;
}

}  // namespace snapgraph
