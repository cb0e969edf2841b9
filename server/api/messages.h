// Conversions that several handlers share. Views refer to the request's text.

#ifndef SNAPGRAPH_SERVER_API_MESSAGES_H_
#define SNAPGRAPH_SERVER_API_MESSAGES_H_

#include <google/protobuf/message.h>
#include <google/protobuf/timestamp.pb.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "proto/times.h"

namespace snapgraph::handlers {

// The size at which a stream's message is sent: well under the 4 MiB that a default client accepts.
inline constexpr size_t kMessageBytes = size_t{1} << 20;

template <class T>
using Repeated = google::protobuf::RepeatedPtrField<T>;

// The end of a long name, since a status must fit in the metadata that a client accepts.
inline std::string ShortFileName(const std::string& name) {
  constexpr size_t kMost = 500;
  return name.empty()           ? "the file"
         : name.size() <= kMost ? name
                                : "..." + name.substr(name.size() - kMost);
}

// For an answer that must fit in one message.
inline absl::Status CheckAnswerSize(size_t bytes) {
  if (bytes <= 3 * kMessageBytes) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      "an answer would take over 3 MiB; ask for fewer results, or send fewer unknown keys");
}

// INVALID_ARGUMENT if the message sets a field that is not `allowed`.
inline absl::Status CheckOnly(const google::protobuf::Message& message,
                              std::initializer_list<std::string_view> allowed,
                              std::string_view subject) {
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  for (const auto* field : fields) {
    if (std::ranges::count(allowed, field->name()) == 0)
      return InvalidArgument("%s takes no option %s; leave it out", subject, field->name());
  }
  return absl::OkStatus();
}

// `meanings` lists what the enum's numbers stand for.
template <class T, size_t kSize>
absl::StatusOr<T> ConvertEnum(std::string_view field, int number,
                              const std::array<T, kSize>& meanings) {
  SG_RETURN_IF_ERROR(CheckRange<int>(field, number, 0, kSize - 1));
  return meanings[number];
}

inline absl::StatusOr<size_t> ConvertPageSize(int size, int usual, int most) {
  if (size < 0) return InvalidArgument("page_size must be at least 0, not %d", size);
  return size == 0 ? usual : std::min(size, most);
}

// For a list in falling order of ids: the last id that was listed, or the largest possible.
inline absl::StatusOr<uint64_t> ConvertPageToken(const std::string& token) {
  uint64_t last = std::numeric_limits<uint64_t>::max();
  if (token.empty() || (absl::SimpleAtoi(token, &last) && last > 0)) return last;
  return InvalidArgument("%s is not a page token; pass the last page's unchanged", Quoted(token));
}

template <class T>
std::span<const T> AsSpan(const google::protobuf::RepeatedField<T>& field) {
  return {field.data(), static_cast<size_t>(field.size())};
}

inline std::vector<std::string_view> ConvertKeys(const Repeated<std::string>& keys) {
  return {keys.begin(), keys.end()};
}

inline void FillKeys(std::span<const std::string_view> keys, Repeated<std::string>& field) {
  for (const std::string_view key : keys) field.Add()->assign(key);
}

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_API_MESSAGES_H_
