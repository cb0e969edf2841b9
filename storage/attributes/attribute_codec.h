#ifndef SNAPGRAPH_STORAGE_ATTRIBUTES_ATTRIBUTE_CODEC_H_
#define SNAPGRAPH_STORAGE_ATTRIBUTES_ATTRIBUTE_CODEC_H_

#include <optional>
#include <string>
#include <string_view>

#include "base/attributes.h"

namespace snapgraph {

// The stored form of one node's attributes, in its record and in the log. Each is the field's name
// as text, the type as a varint, and the value: a count of tags and each as text, a double, a
// varint of 0 or 1, or text.
std::string EncodeAttributes(const Attributes& attributes);

// Absent if the bytes are not that.
std::optional<Attributes> DecodeAttributes(std::string_view bytes);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ATTRIBUTES_ATTRIBUTE_CODEC_H_
