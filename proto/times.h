// Times and durations, between the API's messages and milliseconds.

#ifndef SNAPGRAPH_PROTO_TIMES_H_
#define SNAPGRAPH_PROTO_TIMES_H_

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "google/protobuf/duration.pb.h"
#include "google/protobuf/timestamp.pb.h"

namespace snapgraph {

// For a Timestamp or a Duration. One that is malformed or over a million years becomes that long,
// which no check passes.
template <class Message>
int64_t ToMilliseconds(const Message& message) {
  constexpr int64_t kMostSeconds = int64_t{1} << 45;
  constexpr int kMostNanos = 999'999'999;
  constexpr int kLeastNanos = std::is_same_v<Message, google::protobuf::Duration> ? -kMostNanos : 0;
  if (message.nanos() < kLeastNanos || message.nanos() > kMostNanos) return kMostSeconds * 1000;
  return std::clamp(message.seconds(), -kMostSeconds, kMostSeconds) * 1000 +
         message.nanos() / 1'000'000;
}

inline void FillTime(int64_t milliseconds, google::protobuf::Timestamp& message) {
  const int64_t fraction = (milliseconds % 1000 + 1000) % 1000;
  message.set_seconds((milliseconds - fraction) / 1000);
  message.set_nanos(static_cast<int32_t>(fraction * 1'000'000));
}

inline void FillDuration(int64_t milliseconds, google::protobuf::Duration& message) {
  message.set_seconds(milliseconds / 1000);
  message.set_nanos(static_cast<int32_t>(milliseconds % 1000 * 1'000'000));
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_PROTO_TIMES_H_
