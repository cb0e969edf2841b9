#ifndef SNAPGRAPH_BASE_ATTRIBUTES_H_
#define SNAPGRAPH_BASE_ATTRIBUTES_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/status/status.h"

namespace snapgraph {

// What a node has beside its edges: a value for each of some named fields.

inline constexpr size_t kMaxFields = 256;  // In one graph.
inline constexpr size_t kMaxFieldNameBytes = 64;
inline constexpr size_t kMaxTagBytes = 256;
inline constexpr size_t kMaxTags = 1000;  // In one value.
inline constexpr size_t kMaxTextBytes = size_t{64} << 10;
inline constexpr size_t kMaxAttributeBytes = size_t{128} << 10;  // For all of one node's.

// The numbers are stored, and are the places in AttributeValue.
enum class FieldType : uint8_t { kNone = 0, kTags = 1, kNumber = 2, kFlag = 3, kText = 4 };

using Tags = std::vector<std::string>;

// No tags and an empty text mean the same as no value.
using AttributeValue = std::variant<std::monostate, Tags, double, bool, std::string>;
using Attributes = std::map<std::string, AttributeValue, std::less<>>;

struct NodeAttributes {
  std::string key;
  Attributes attributes;
};

// A field's type is that of its first value.
struct Field {
  bool operator==(const Field&) const = default;

  std::string name;
  FieldType type = FieldType::kNone;
  uint64_t nodes = 0;  // Those with a value.
  uint64_t bytes = 0;  // The memory that it takes.
};

inline FieldType TypeOf(const AttributeValue& value) {
  return static_cast<FieldType>(value.index());
}

bool IsEmpty(const AttributeValue& value);

// "tags", "number", "flag" or "text".
std::string_view TypeName(FieldType type);

// What counts toward kMaxAttributeBytes.
size_t SizeOf(const Attributes& attributes);

// Whether a field's name may have this byte after its first.
bool IsFieldNameByte(char byte);

// A name can stand in a filter without quotes.
absl::Status ValidateFieldName(std::string_view name);

// Checks the names, and the limits above.
absl::Status ValidateAttributes(const Attributes& attributes);

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_ATTRIBUTES_H_
