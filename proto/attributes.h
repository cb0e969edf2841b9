#ifndef SNAPGRAPH_PROTO_ATTRIBUTES_H_
#define SNAPGRAPH_PROTO_ATTRIBUTES_H_

#include <algorithm>
#include <string>

#include "base/attributes.h"
#include "snapgraph/v1/attributes.pb.h"

namespace snapgraph {

// Attributes, to and from messages.

using AttributeMap = google::protobuf::Map<std::string, v1::AttributeValue>;

inline Attributes ToAttributes(const AttributeMap& messages) {
  Attributes attributes;
  for (const auto& [name, message] : messages) {
    AttributeValue& value = attributes[name];
    if (message.has_tags())
      value = Tags(message.tags().values().begin(), message.tags().values().end());
    if (message.has_number()) value = message.number();
    if (message.has_flag()) value = message.flag();
    if (message.has_text()) value = message.text();
  }
  return attributes;
}

inline void FillAttributes(const Attributes& attributes, AttributeMap& messages) {
  for (const auto& [name, value] : attributes) {
    v1::AttributeValue& message = messages[name];
    if (const auto* tags = std::get_if<Tags>(&value))
      message.mutable_tags()->mutable_values()->Assign(tags->begin(), tags->end());
    if (const auto* number = std::get_if<double>(&value)) message.set_number(*number);
    if (const auto* flag = std::get_if<bool>(&value)) message.set_flag(*flag);
    if (const auto* text = std::get_if<std::string>(&value)) message.set_text(*text);
  }
}

// Returns about how many bytes the message takes in a list.
inline size_t FillNode(const NodeAttributes& node, v1::NodeAttributes& message) {
  message.set_node(node.key);
  FillAttributes(node.attributes, *message.mutable_fields());
  return message.ByteSizeLong() + 4;
}

inline Field ToField(const v1::Field& message) {
  return {message.name(), static_cast<FieldType>(std::clamp<int>(message.type(), 0, 255))};
}

inline void FillField(const Field& field, v1::Field& message) {
  message.set_name(field.name);
  message.set_type(static_cast<v1::FieldType>(field.type));
  message.set_nodes(field.nodes);
  message.set_bytes(field.bytes);
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_PROTO_ATTRIBUTES_H_
