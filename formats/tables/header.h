// Tells a table's header from its first row of data, for edge lists, features and points.

#ifndef SNAPGRAPH_FORMATS_TABLES_HEADER_H_
#define SNAPGRAPH_FORMATS_TABLES_HEADER_H_

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/status.h"
#include "formats/tables/column_names.h"
#include "formats/tables/table_sample.h"

namespace snapgraph {

// Whether the cells are `first`, first + 1 and so on, as pandas numbers columns and rows.
template <class Cells>
bool CountsUp(const Cells& cells, size_t first) {
  return std::ranges::all_of(
      cells, [&](std::string_view cell) { return cell == std::to_string(first++); });
}

// Whether a cell is neither a value (a number, True or False) nor a usual mark of a missing value.
bool IsWordCell(std::string_view cell);

// For a table of features or points: whether these cells, which stand where values belong, name
// their columns instead.
bool NamesValueColumns(std::span<const std::string> cells);

enum class FirstRow {
  kData,
  kHeader,
  kLikelyHeader,  // Only words above numbers say so, and the user should be told.
  kUnclear,
};

// For an edge list whose first row has no known pair of names. Keys may be any text, so it compares
// that row with the columns below it. Requires a row.
FirstRow ClassifyFirstRowOfEdges(std::span<const SampleRow> rows);

// Whether the first row's cells for the two ends come back as keys in later rows. With `stem`, so
// does any key that starts with it.
bool ReusesNames(std::span<const SampleRow> rows, const Endpoints& ends,
                 const std::optional<std::string>& stem = {});

// The INVALID_ARGUMENT that asks whether `row` is a header.
absl::Status AskHeaderOrData(const SampleRow& row);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_TABLES_HEADER_H_
