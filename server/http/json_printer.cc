#include "server/http/json_printer.h"

#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"

namespace snapgraph {
namespace {

class JsonPrinter {
 public:
  using Message = google::protobuf::Message;
  using FieldDescriptor = google::protobuf::FieldDescriptor;

  explicit JsonPrinter(std::string& out) : out_(out) {}

  void Object(const Message& message) {
    using google::protobuf::util::TimeUtil;
    if (const auto* time = dynamic_cast<const google::protobuf::Timestamp*>(&message))
      return Text(TimeUtil::ToString(*time));
    if (const auto* length = dynamic_cast<const google::protobuf::Duration*>(&message))
      return Text(TimeUtil::ToString(*length));
    std::vector<const FieldDescriptor*> fields;
    message.GetReflection()->ListFields(message, &fields);
    List('{', '}', fields.size(), [&](size_t i) {
      out_.append("\"").append(fields[i]->json_name()).append("\":");
      Field(message, *fields[i]);
    });
  }

 private:
  static constexpr int kSingular = -1;

  template <class Item>
  void List(char open, char close, size_t count, const Item& item) {
    out_ += open;
    for (size_t i = 0; i < count; ++i) {
      if (i > 0) out_ += ',';
      item(i);
    }
    out_ += close;
  }

  void Field(const Message& message, const FieldDescriptor& field) {
    if (!field.is_repeated()) return Value(message, field, kSingular);
    const int count = message.GetReflection()->FieldSize(message, &field);
    if (!field.is_map())
      return List('[', ']', count, [&](size_t i) { Value(message, field, static_cast<int>(i)); });
    const google::protobuf::Descriptor& type = *field.message_type();
    std::vector<std::pair<std::string, const Message*>> entries;
    entries.reserve(count);
    for (int i = 0; i < count; ++i) {
      const Message& entry = message.GetReflection()->GetRepeatedMessage(message, &field, i);
      entries.emplace_back(entry.GetReflection()->GetString(entry, type.map_key()), &entry);
    }
    std::ranges::sort(entries);
    List('{', '}', count, [&](size_t i) {
      Text(entries[i].first);
      out_ += ':';
      Value(*entries[i].second, *type.map_value(), kSingular);
    });
  }

  void Value(const Message& message, const FieldDescriptor& field, int index) {
    using Reflection = google::protobuf::Reflection;
    const Reflection& reflection = *message.GetReflection();
    const auto get = [&](auto singular, auto repeated) {
      return index == kSingular ? (reflection.*singular)(message, &field)
                                : (reflection.*repeated)(message, &field, index);
    };
    switch (field.cpp_type()) {
      case FieldDescriptor::CPPTYPE_INT32:
        return Number(get(&Reflection::GetInt32, &Reflection::GetRepeatedInt32));
      case FieldDescriptor::CPPTYPE_UINT32:
        return Number(get(&Reflection::GetUInt32, &Reflection::GetRepeatedUInt32));
      case FieldDescriptor::CPPTYPE_INT64:
        return Text(std::to_string(get(&Reflection::GetInt64, &Reflection::GetRepeatedInt64)));
      case FieldDescriptor::CPPTYPE_UINT64:
        return Text(std::to_string(get(&Reflection::GetUInt64, &Reflection::GetRepeatedUInt64)));
      case FieldDescriptor::CPPTYPE_FLOAT:
        return Real(get(&Reflection::GetFloat, &Reflection::GetRepeatedFloat));
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return Real(get(&Reflection::GetDouble, &Reflection::GetRepeatedDouble));
      case FieldDescriptor::CPPTYPE_BOOL:
        out_ += get(&Reflection::GetBool, &Reflection::GetRepeatedBool) ? "true" : "false";
        return;
      case FieldDescriptor::CPPTYPE_ENUM: {
        const int number = get(&Reflection::GetEnumValue, &Reflection::GetRepeatedEnumValue);
        const auto* const value = field.enum_type()->FindValueByNumber(number);
        return value != nullptr ? Text(value->name()) : Number(number);
      }
      case FieldDescriptor::CPPTYPE_STRING: {
        const std::string text = get(&Reflection::GetString, &Reflection::GetRepeatedString);
        return Text(field.type() == FieldDescriptor::TYPE_BYTES ? absl::Base64Escape(text) : text);
      }
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return Object(index == kSingular ? reflection.GetMessage(message, &field)
                                         : reflection.GetRepeatedMessage(message, &field, index));
    }
  }

  template <class T>
  void Number(T number) {
    std::array<char, 32> digits;
    out_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
  }

  template <class T>
  void Real(T number) {
    if (std::isfinite(number)) return Number(number);
    Text(std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity");
  }

  void Text(const std::string& text) {
    const auto is_plain = [](char c) {
      return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '<' && c != '>';
    };
    if (std::ranges::all_of(text, is_plain)) {
      out_.append("\"").append(text).append("\"");
      return;
    }
    // Some readers of JSON Lines would split at the first three, and a page would read the others.
    out_ += absl::StrReplaceAll(
        nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace),
        {{"\u0085", "\\u0085"},
         {"\u2028", "\\u2028"},
         {"\u2029", "\\u2029"},
         {"<", "\\u003c"},
         {">", "\\u003e"}});
  }

  std::string& out_;
};

}  // namespace

std::string MessageToJson(const google::protobuf::Message& message) {
  std::string json;
  JsonPrinter(json).Object(message);
  return json;
}

}  // namespace snapgraph
