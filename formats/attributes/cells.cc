#include "formats/attributes/cells.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/attributes/amounts.h"
#include "formats/tables/column_types.h"
#include "formats/tables/field_splitter.h"

namespace snapgraph {
namespace {

// The items of "['a', \"it's\", 3]", between the brackets. pandas writes a list so.
std::optional<Tags> ParseListItems(std::string_view rest) {
  Tags items;
  while (!(rest = TrimBlanks(rest)).empty()) {
    size_t end = 1;
    if (rest[0] == '"' || rest[0] == '\'') {
      std::string& item = items.emplace_back();
      for (; end < rest.size() && rest[end] != rest[0]; ++end)
        item += rest[rest[end] == '\\' && end + 1 < rest.size() ? ++end : end];
      if (end++ == rest.size()) return std::nullopt;
      const auto json =
          nlohmann::json::parse(rest.substr(0, end), nullptr, /*allow_exceptions=*/false);
      if (json.is_string()) item = json.get<std::string>();  // It may have escapes such as \u00e9.
    } else {
      end = std::min(rest.find(','), rest.size());
      if (!IsNumber(items.emplace_back(TrimBlanks(rest.substr(0, end))))) return std::nullopt;
    }
    rest = TrimBlanks(rest.substr(end));
    if (rest.starts_with(',')) rest.remove_prefix(1);  // NumPy writes none.
  }
  return items;
}

Tags TagsOfCell(const AttributeCell& cell, const std::string& separator) {
  const std::string& text = cell.text;
  Tags tags = cell.list;
  if (cell.form == AttributeCell::Form::kPlain && text.starts_with('{') && text.ends_with('}')) {
    FieldSplitter array(",");  // As PostgreSQL writes one.
    if (array.Split(std::string_view(text).substr(1, text.size() - 2)) ==
        FieldSplitter::Outcome::kOk)
      return {array.fields().begin(), array.fields().end()};
  }
  if (cell.form != AttributeCell::Form::kList) tags = absl::StrSplit(text, separator);
  for (std::string& tag : tags) absl::StripAsciiWhitespace(&tag);
  std::erase(tags, "");
  return tags;
}

}  // namespace

AttributeCell AttributeCell::FromText(std::string_view text) {
  if (text.empty() || text == "NULL" || text == "\\N") return {};
  if ((text.starts_with('[') && text.ends_with(']')) ||
      (text.starts_with("('") && text.ends_with(')'))) {
    if (std::optional<Tags> items = ParseListItems(text.substr(1, text.size() - 2)))
      return {Form::kList, std::string(text), *std::move(items)};
  }
  return {Form::kPlain, std::string(text)};
}

std::optional<bool> ParseFlag(std::string_view text) {
  const std::string word = absl::AsciiStrToLower(std::string(text.substr(0, 6)));
  if (word == "true" || word == "yes" || word == "t" || word == "y") return true;
  if (word == "false" || word == "no" || word == "f" || word == "n") return false;
  return std::nullopt;
}

bool IsCode(std::string_view text) {
  constexpr size_t kExactDigits = 15;
  return text.size() > 1 && std::ranges::all_of(text, absl::ascii_isdigit) &&
         (text[0] == '0' || text.size() > kExactDigits);
}

absl::StatusOr<AttributeValue> ConvertCell(const AttributeCell& cell, FieldType type,
                                           const CellFormat& format) {
  using Form = AttributeCell::Form;
  if (cell.form == Form::kEmpty) return AttributeValue();
  if (cell.form == Form::kObjects) return InvalidArgument("a list has objects in it; flatten them");
  if (format.has_float_codes && IsWholeFloat(cell.text) &&
      (type == FieldType::kTags || type == FieldType::kText))
    return ConvertCell({Form::kString, cell.text.substr(0, cell.text.size() - 2)}, type);
  if (type == FieldType::kTags) return TagsOfCell(cell, format.tag_separator);
  if (type == FieldType::kText)
    return cell.text.empty() ? absl::StrJoin(cell.list, "|") : cell.text;
  if (cell.form != Form::kList && IsMissingCell(cell.text)) return AttributeValue();
  std::optional<double> number;
  if (const std::optional<Amount> amount = Amount::Parse(cell.text);
      amount && (amount->unit.empty() || amount->unit == format.unit))
    number = amount->Value(cell.form == Form::kNumber ? DecimalMark::kPoint : format.mark);
  if (type == FieldType::kNumber && number) return *number;
  if (type == FieldType::kFlag) {
    if (number == 0 || number == 1) return AttributeValue(number == 1);
    if (const std::optional<bool> flag = ParseFlag(cell.text)) return AttributeValue(*flag);
  }
  return InvalidArgument("%s is not a %s", cell.form == Form::kList ? "a list" : Quoted(cell.text),
                         type == FieldType::kFlag
                             ? "flag, such as true or false"
                             : "number, or has another unit or decimal mark than its column");
}

}  // namespace snapgraph
