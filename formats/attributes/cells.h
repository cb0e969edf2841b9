#ifndef SNAPGRAPH_FORMATS_ATTRIBUTES_CELLS_H_
#define SNAPGRAPH_FORMATS_ATTRIBUTES_CELLS_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/attributes.h"
#include "formats/tables/weights.h"

namespace snapgraph {

// A value as a file or a command line has it, before its field's type is known.
struct AttributeCell {
  // kPlain is delimited text, which may mean anything. JSON tells the later ones apart. kObjects is
  // a list that has objects in it.
  enum class Form { kEmpty, kPlain, kString, kNumber, kFlag, kList, kObjects };

  // Takes a list as JSON or Python writes it for one, and NULL and \N for no value.
  static AttributeCell FromText(std::string_view text);

  Form form = Form::kEmpty;
  std::string text;
  Tags list;
};

// true, yes, t or y, or their opposites, in any case.
std::optional<bool> ParseFlag(std::string_view text);

// Whether it is a number that would lose digits as one: "007", or an id of 16 digits or more.
bool IsCode(std::string_view text);

// How one column's cells are written.
struct CellFormat {
  DecimalMark mark = DecimalMark::kPoint;
  std::string tag_separator = "|";
  std::string unit;              // What may stand beside each number.
  bool has_float_codes = false;  // Whether "17.0" is the tag or text "17", as pandas writes it.
};

// INVALID_ARGUMENT if the cell cannot be of the type.
absl::StatusOr<AttributeValue> ConvertCell(const AttributeCell& cell, FieldType type,
                                           const CellFormat& format = {});

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_ATTRIBUTES_CELLS_H_
