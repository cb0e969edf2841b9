#include "formats/attributes/attribute_json.h"

#include <cmath>

#include "formats/io/json_handler.h"

namespace snapgraph {
namespace {

class CellCollector final : public JsonHandler {
 public:
  NamedCells cells;

 private:
  using Form = AttributeCell::Form;

  static absl::Status NoObject() {
    return InvalidArgument(
        R"(the line is no JSON object; put one on each line, as pandas does with orient="records" and lines=True)");
  }

  absl::Status CheckRoom() const {
    return CheckRange("the number of an object's keys", cells.size() + 1, 0, 10'000);
  }

  std::string Name() const { return prefixes_.back() + key(); }

  absl::Status Scalar(std::string text, ScalarType type) override {
    if (depth() == 0) return NoObject();
    if (list_depth_) {
      if (type != ScalarType::kNull) cells.back().second.list.push_back(std::move(text));
      return absl::OkStatus();
    }
    SG_RETURN_IF_ERROR(CheckRoom());
    const Form form = text.empty()                  ? Form::kEmpty
                      : type == ScalarType::kFlag   ? Form::kFlag
                      : type == ScalarType::kNumber ? Form::kNumber
                                                    : Form::kString;
    cells.emplace_back(Name(), AttributeCell{form, std::move(text)});
    return absl::OkStatus();
  }

  absl::Status Open(bool is_array) override {
    constexpr size_t kLongestPrefix = 256;
    if (depth() == 0) return is_array ? NoObject() : absl::OkStatus();
    if (list_depth_) {
      if (!is_array) cells.back().second.form = Form::kObjects;
    } else if (is_array) {
      SG_RETURN_IF_ERROR(CheckRoom());
      list_depth_ = depth();
      cells.emplace_back(Name(), AttributeCell{Form::kList});
    } else {
      prefixes_.push_back(Name() + ".");
    }
    return CheckRange("the length of a nested key", prefixes_.back().size(), 0, kLongestPrefix);
  }

  absl::Status Close() override {
    if (!list_depth_ && depth() > 0) prefixes_.pop_back();
    if (list_depth_ == depth()) list_depth_.reset();
    return absl::OkStatus();
  }

  std::vector<std::string> prefixes_ = {""};
  std::optional<size_t> list_depth_;  // Of the outermost list that is open.
};

}  // namespace

absl::StatusOr<NamedCells> ParseJsonCells(std::string_view object) {
  CellCollector collector;
  nlohmann::json::sax_parse(object, &collector);
  SG_RETURN_IF_ERROR(collector.status());
  return std::move(collector.cells);
}

std::string FormatAttributes(const Attributes& attributes) {
  auto object = nlohmann::json::object();
  for (const auto& [name, value] : attributes) {
    nlohmann::json& json = object[name];
    if (const auto* tags = std::get_if<Tags>(&value)) json = *tags;
    if (const auto* flag = std::get_if<bool>(&value)) json = *flag;
    if (const auto* text = std::get_if<std::string>(&value)) json = *text;
    if (const auto* number = std::get_if<double>(&value)) {
      json = *number;
      if (std::abs(*number) < 0x1p53 && *number == std::floor(*number))
        json = static_cast<int64_t>(*number);
    }
  }
  return object.dump();
}

absl::StatusOr<Attributes> ParseAttributes(std::string_view object) {
  using Form = AttributeCell::Form;
  SG_ASSIGN_OR_RETURN(const NamedCells cells, ParseJsonCells(object));
  Attributes attributes;
  for (const auto& [name, cell] : cells) {
    const FieldType type = cell.form == Form::kNumber ? FieldType::kNumber
                           : cell.form == Form::kFlag ? FieldType::kFlag
                                                      : FieldType::kText;
    SG_ASSIGN_OR_RETURN(attributes[name], cell.form == Form::kList ? AttributeValue(cell.list)
                                                                   : ConvertCell(cell, type));
  }
  SG_RETURN_IF_ERROR(ValidateAttributes(attributes));
  return attributes;
}

}  // namespace snapgraph
