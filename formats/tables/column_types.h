// What the cells of a table hold, judged by their text alone.

#ifndef SNAPGRAPH_FORMATS_TABLES_COLUMN_TYPES_H_
#define SNAPGRAPH_FORMATS_TABLES_COLUMN_TYPES_H_

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/tables/table_sample.h"

namespace snapgraph {

// From narrow to wide. kMissing is an empty cell or a mark such as NA. A Unix time is whole seconds
// or milliseconds from 2001 to 2065; ids are often large numbers too.
enum class CellType { kMissing, kDate, kUnixTime, kWhole, kNumber, kText };

// 1 or 0, for True or False in any case.
std::optional<double> ParseTruth(std::string_view text);

// Whether a cell is a number, True or False.
bool IsValueCell(std::string_view cell);

bool IsMissingCell(std::string_view cell);
// Whether a cell is like "17.0", as pandas writes a whole number in a column with missing values.
bool IsWholeFloat(std::string_view cell);

CellType TypeOfCell(std::string_view cell);

struct TypedColumn {
  bool IsTime() const { return type == CellType::kDate || type == CellType::kUnixTime; }
  bool IsWhole() const { return type == CellType::kUnixTime || type == CellType::kWhole; }
  bool IsNumeric() const { return IsWhole() || type == CellType::kNumber; }
  bool IsValues() const { return IsNumeric() || IsTime(); }

  CellType type = CellType::kMissing;    // The narrowest that fits 90% of the cells not missing.
  bool has_text = false;                 // Whether any cell is text.
  std::vector<std::string_view> values;  // The cells that are not empty. They refer to the rows.
};

// The first `width` columns.
std::vector<TypedColumn> TypeColumns(std::span<const SampleRow> rows, size_t width);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_TABLES_COLUMN_TYPES_H_
