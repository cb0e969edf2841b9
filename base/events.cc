#include "base/events.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "base/text.h"

namespace snapgraph {
namespace {

absl::Status TooManyTypes(std::string_view name) {
  return InvalidArgument("a graph has at most %d event types, and %s would be one more; merge some",
                         kMaxEventTypes, Quoted(name));
}

}  // namespace

int64_t Now() { return absl::ToUnixMillis(absl::Now()); }

absl::Status CheckEventTime(int64_t time, int64_t now) {
  constexpr int64_t kYear1000 = -354'285 * kDay;
  if (time < kYear1000) return InvalidArgument("a time lies before the year 1000; correct it");
  if (time <= now + kDay) return absl::OkStatus();
  return InvalidArgument(
      "the time %s is over a day in the future; correct it, or the server's clock",
      FormatEventTime(time));
}

std::string FormatEventTime(int64_t time) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%E*SZ", absl::FromUnixMillis(time), absl::UTCTimeZone());
}

absl::Status ValidateEventName(std::string_view name) {
  const auto is_refused = [](char c) {
    return absl::ascii_iscntrl(c) || std::string_view(",;=+\"|").find(c) != std::string_view::npos;
  };
  if (!name.empty() && name.size() <= 64 && !absl::ascii_ispunct(name[0]) && name[0] != ' ' &&
      name.back() != ' ' && std::ranges::none_of(name, is_refused))
    return ValidateUtf8(name);
  return InvalidArgument(
      "%s cannot name an event type; use up to 64 bytes that start with a letter or a digit, and "
      "none of ,;=+\"|",
      Quoted(name));
}

absl::Status EventTypes::Declare(std::span<const EventType> declared) {
  if (declared.empty()) return absl::OkStatus();
  if (declared.size() > kMaxEventTypes) return TooManyTypes(declared[kMaxEventTypes].name);
  for (const auto& [name, weight] : declared) {
    SG_RETURN_IF_ERROR(ValidateEventName(name));
    if (!std::isfinite(weight) || std::ranges::count(declared, name, &EventType::name) > 1)
      return InvalidArgument("give the event type %s one finite weight", Quoted(name));
    const std::optional<size_t> known = Find(name);
    if (!known && types.size() == kMaxEventTypes) return TooManyTypes(name);
    if (known && (types[*known].weight < 0) != (weight < 0)) {
      return InvalidArgument(
          "the event type %s cannot change its sign, since its edges are stored by it; import the "
          "log again with the new weight",
          Quoted(name));
    }
    (known ? types[*known] : types.emplace_back()) = {name, weight};
  }
  is_declared = true;
  return absl::OkStatus();
}

std::optional<size_t> EventTypes::Find(std::string_view name) const {
  const auto found = std::ranges::find(types, name, &EventType::name);
  return found == types.end() ? std::nullopt : std::optional<size_t>(found - types.begin());
}

absl::StatusOr<size_t> EventTypes::FindOrAdd(std::string_view name) {
  if (const std::optional<size_t> known = Find(name)) return *known;
  if (is_declared) {
    return InvalidArgument(
        "the event type %s is none of %s; give it a weight with --event-weights, or 0 to ignore it",
        Quoted(name), absl::StrReplaceAll(Join(static_cast<EventSet>(~0U)), {{"+", ", "}}));
  }
  SG_RETURN_IF_ERROR(ValidateEventName(name));
  if (types.size() == kMaxEventTypes) return TooManyTypes(name);
  types.push_back({std::string(name)});
  return types.size() - 1;
}

absl::StatusOr<EventSet> EventTypes::Parse(std::string_view names) {
  EventSet events = 0;
  while (!names.empty()) {
    const std::string_view name = names.substr(0, names.find('+'));
    SG_ASSIGN_OR_RETURN(const size_t number, FindOrAdd(name));
    events |= 1U << number;
    names.remove_prefix(std::min(name.size() + 1, names.size()));
  }
  return events;
}

std::string EventTypes::Join(EventSet events) const {
  std::string names;
  for (const std::string_view name : NamesOf(events))
    names.append(names.empty() ? "" : "+").append(name);
  return names;
}

float EventTypes::WeightOf(EventSet events) const {
  if (events == 0 || (events & negative()) != 0) return 1;
  float weight = 0;
  for (size_t i = 0; i < types.size(); ++i) {
    if ((events >> i & 1) != 0) weight = std::max(weight, types[i].weight);
  }
  return weight;
}

EventSet EventTypes::negative() const {
  EventSet events = 0;
  for (size_t i = 0; i < types.size(); ++i) {
    if (types[i].weight < 0) events |= 1U << i;
  }
  return events;
}

std::vector<std::string_view> EventTypes::NamesOf(EventSet events) const {
  std::vector<std::string_view> names;
  for (size_t i = 0; i < types.size(); ++i) {
    if ((events >> i & 1) != 0) names.emplace_back(types[i].name);
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace snapgraph
