#include "storage/attributes/attribute_codec.h"

#include "storage/kv/bytes.h"

namespace snapgraph {

std::string EncodeAttributes(const Attributes& attributes) {
  std::string out;
  for (const auto& [name, value] : attributes) {
    AppendText(name, out);
    AppendVarint(value.index(), out);
    if (const auto* tags = std::get_if<Tags>(&value)) {
      AppendVarint(tags->size(), out);
      for (const std::string& tag : *tags) AppendText(tag, out);
    }
    if (const auto* number = std::get_if<double>(&value)) AppendFloat(*number, out);
    if (const auto* flag = std::get_if<bool>(&value)) AppendVarint(*flag ? 1 : 0, out);
    if (const auto* text = std::get_if<std::string>(&value)) AppendText(*text, out);
  }
  return out;
}

std::optional<Attributes> DecodeAttributes(std::string_view bytes) {
  Attributes attributes;
  ByteReader reader(bytes);
  while (reader.remaining() > 0) {
    AttributeValue& value = attributes[std::string(reader.Text())];
    switch (static_cast<FieldType>(reader.Varint())) {
      case FieldType::kNone:
        break;
      case FieldType::kTags: {
        Tags& tags = value.emplace<Tags>();
        for (uint64_t left = reader.Varint(); left > 0 && reader.ok(); --left)
          tags.emplace_back(reader.Text());
        break;
      }
      case FieldType::kNumber:
        value = reader.Float<double>();
        break;
      case FieldType::kFlag:
        value = reader.Varint() != 0;
        break;
      case FieldType::kText:
        value = std::string(reader.Text());
        break;
      default:
        return std::nullopt;
    }
  }
  if (!reader.ok()) return std::nullopt;
  return attributes;
}

}  // namespace snapgraph
