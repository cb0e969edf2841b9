#include "base/attributes.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "base/text.h"

namespace snapgraph {
namespace {

absl::Status ValidateValue(const AttributeValue& value) {
  if (const auto* number = std::get_if<double>(&value); number && !std::isfinite(*number))
    return InvalidArgument("a number must be finite, not %g", *number);
  if (const auto* text = std::get_if<std::string>(&value)) {
    SG_RETURN_IF_ERROR(CheckRange("a text's length in bytes", text->size(), 0, kMaxTextBytes));
    return ValidateUtf8(*text);
  }
  if (const auto* tags = std::get_if<Tags>(&value)) {
    SG_RETURN_IF_ERROR(CheckRange("the number of tags", tags->size(), 0, kMaxTags));
    for (const std::string& tag : *tags) {
      SG_RETURN_IF_ERROR(CheckRange("a tag's length in bytes", tag.size(), 1, kMaxTagBytes));
      SG_RETURN_IF_ERROR(ValidateUtf8(tag));
    }
  }
  return absl::OkStatus();
}

}  // namespace

bool IsEmpty(const AttributeValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return text->empty();
  if (const auto* tags = std::get_if<Tags>(&value)) return tags->empty();
  return TypeOf(value) == FieldType::kNone;
}

std::string_view TypeName(FieldType type) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"none", "tags", "number", "flag", "text"});
  return kNames[static_cast<size_t>(type)];
}

size_t SizeOf(const Attributes& attributes) {
  size_t bytes = 0;
  for (const auto& [name, value] : attributes) {
    bytes += name.size() + sizeof(double);
    if (const auto* text = std::get_if<std::string>(&value)) bytes += text->size();
    if (const auto* tags = std::get_if<Tags>(&value)) {
      for (const std::string& tag : *tags) bytes += tag.size() + 2;
    }
  }
  return bytes;
}

bool IsFieldNameByte(char byte) {
  return absl::ascii_isalnum(byte) || !absl::ascii_isascii(byte) || byte == '_' || byte == '.' ||
         byte == '-';
}

absl::Status ValidateFieldName(std::string_view name) {
  if (!name.empty() && name.size() <= kMaxFieldNameBytes &&
      std::ranges::all_of(name, IsFieldNameByte) && !absl::ascii_isdigit(name[0]) &&
      name[0] != '.' && name[0] != '-' && name != "AND" && name != "OR" && name != "NOT" &&
      name != "kind")
    return ValidateUtf8(name);
  return InvalidArgument(
      "%s cannot name a field; use 1 to %d bytes of letters, digits, '_', '-' and '.', starting "
      "with a letter or '_', and not AND, OR, NOT or kind",
      Quoted(name), kMaxFieldNameBytes);
}

absl::Status ValidateAttributes(const Attributes& attributes) {
  SG_RETURN_IF_ERROR(CheckRange("the number of fields", attributes.size(), 0, kMaxFields));
  for (const auto& [name, value] : attributes) {
    SG_RETURN_IF_ERROR(ValidateFieldName(name));
    if (const absl::Status status = ValidateValue(value); !status.ok())
      return InvalidArgument("field %s: %s", Quoted(name), status.message());
  }
  return CheckRange("the size of a node's attributes in bytes", SizeOf(attributes), 0,
                    kMaxAttributeBytes);
}

}  // namespace snapgraph
