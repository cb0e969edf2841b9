#ifndef SNAPGRAPH_FORMATS_ATTRIBUTES_ATTRIBUTE_ROWS_H_
#define SNAPGRAPH_FORMATS_ATTRIBUTES_ATTRIBUTE_ROWS_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "formats/attributes/attribute_json.h"
#include "formats/io/line_reader.h"

namespace snapgraph {

// The rows of a table of attributes: delimited text under a header, or JSON Lines.

struct AttributeLayout {
  std::string encoding = "UTF-8";
  std::optional<std::string> separator;
  uint64_t skip_lines = 0;
  std::vector<std::string> names;  // The columns', for delimited text without a header.
};

// Visits each row's cells, under their columns' names, and their separator, which is empty in JSON.
// An error gains the file's name and the line.
absl::Status ReadAttributeRows(
    LineReader& lines, const AttributeLayout& layout,
    absl::FunctionRef<absl::Status(const NamedCells&, std::string_view)> visit);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_ATTRIBUTES_ATTRIBUTE_ROWS_H_
