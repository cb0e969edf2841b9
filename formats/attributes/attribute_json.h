#ifndef SNAPGRAPH_FORMATS_ATTRIBUTES_ATTRIBUTE_JSON_H_
#define SNAPGRAPH_FORMATS_ATTRIBUTES_ATTRIBUTE_JSON_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "formats/attributes/cells.h"

namespace snapgraph {

// Attributes as JSON objects.

using NamedCells = std::vector<std::pair<std::string, AttributeCell>>;

// In the object's order. A nested object's keys are joined by dots, and nested lists are flattened.
absl::StatusOr<NamedCells> ParseJsonCells(std::string_view object);

// On one line. Tags are a list. The attributes must be valid.
std::string FormatAttributes(const Attributes& attributes);

// Reads that back, and validates it.
absl::StatusOr<Attributes> ParseAttributes(std::string_view object);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_ATTRIBUTES_ATTRIBUTE_JSON_H_
