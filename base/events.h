// The times and the types of the events that a timed graph's edges stand for.

#ifndef SNAPGRAPH_BASE_EVENTS_H_
#define SNAPGRAPH_BASE_EVENTS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"

namespace snapgraph {

// Times are milliseconds since 1970, in UTC.
inline constexpr int64_t kSecond = 1000;
inline constexpr int64_t kDay = 86'400 * kSecond;

int64_t Now();

// INVALID_ARGUMENT for a time before the year 1000, or over a day past `now`. One wrong time in the
// future would make all other events look old.
absl::Status CheckEventTime(int64_t time, int64_t now);

// ISO 8601 in UTC, with a fraction of a second only if there is one.
std::string FormatEventTime(int64_t time);

// Bit i stands for a graph's event type number i.
using EventSet = uint16_t;
inline constexpr size_t kMaxEventTypes = 16;

// 1 to 64 bytes that start with a letter or a digit, without control characters or any of ,;=+"|
absl::Status ValidateEventName(std::string_view name);

struct EventType {
  bool operator==(const EventType&) const = default;

  std::string name;
  float weight = 1;  // Below 0, the event dismisses an item. At 0 it is ignored.
};

// What can happen between two nodes of a graph, such as a view or a purchase.
struct EventTypes {
  bool operator==(const EventTypes&) const = default;

  // Adds types or changes their weights. A type cannot become negative, or stop being so.
  absl::Status Declare(std::span<const EventType> declared);

  std::optional<size_t> Find(std::string_view name) const;
  // Until weights have been declared, an unknown name becomes a type of weight 1.
  absl::StatusOr<size_t> FindOrAdd(std::string_view name);

  // FindOrAdd() for each of some names that are joined by '+'.
  absl::StatusOr<EventSet> Parse(std::string_view names);
  std::string Join(EventSet events) const;

  // What a row with these events has its weight multiplied by: their largest weight, or 1 for a
  // dismissal or no events.
  float WeightOf(EventSet events) const;
  EventSet negative() const;
  std::vector<std::string_view> NamesOf(EventSet events) const;  // Sorted.

  std::vector<EventType> types;
  bool is_declared = false;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_EVENTS_H_
