#include "algorithms/recommend/next_item_weights.h"

#include <bit>

#include "algorithms/recommend/damping.h"

namespace snapgraph {

NextItemWeights::NextItemWeights(const NextItemSettings& settings, const EventTypes& event_types)
    : settings_(settings), window_(static_cast<size_t>(settings.window)) {
  for (size_t lag = window_; lag > 0; --lag) {
    lags_[lag] = InversePower(static_cast<double>(lag), settings.lag_power);
    lag_sum_ += lags_[lag];
    tails_[lag] = tails_[lag + 1] + lag_sum_;
  }
  double heaviest = 0;
  for (const EventType& type : event_types.types)
    heaviest = std::max<double>(heaviest, type.weight);
  event_weights_.fill(heaviest > 1 ? 1 / heaviest : 1);
  for (size_t i = 0; i < event_types.types.size() && heaviest > 0; ++i) {
    const float weight = event_types.types[i].weight;
    event_weights_[i] = std::max(weight / heaviest, 0.0);
    weighs_events_ |= weight >= 0 && weight != 1;
  }
}

double NextItemWeights::WithinTie(size_t size) const {
  const auto count = static_cast<double>(size);
  return (1 + settings_.backward) * (count * lag_sum_ - Tail(1) + Tail(size + 1)) / (count * count);
}

double NextItemWeights::OfEvents(EdgeStamp stamp) const {
  if (!weighs_events_) return 1;
  double weight = stamp.events() == 0 ? event_weights_.back() : 0;
  for (unsigned left = stamp.events(); left != 0; left &= left - 1)
    weight = std::max(weight, event_weights_[std::countr_zero(left)]);
  return weight;
}

void NextItemWeights::AppendEvents(const Timeline& timeline, double weight,
                                   absl::FunctionRef<bool(NodeId)> is_item,
                                   std::vector<PastEvent>& events) const {
  const size_t enough = events.size() + static_cast<size_t>(settings_.history);
  for (size_t i = 0; i < timeline.size; ++i) {
    if (events.size() >= enough && timeline.time(i) != events.back().time) break;
    if (is_item(timeline.neighbors[i]))
      events.push_back(
          {timeline.neighbors[i], timeline.time(i), weight * OfEvents(timeline.stamps[i])});
  }
}

std::vector<HistoryItem> NextItemWeights::WeighHistory(std::span<const PastEvent> events) const {
  const size_t counted = std::min(events.size(), static_cast<size_t>(settings_.history));
  // Only ratios matter, and a caller's weights may be near the largest double.
  const double heaviest =
      events.empty() ? 0 : std::ranges::max(events, {}, &PastEvent::weight).weight;
  std::vector<HistoryItem> history;
  double total = 0;
  for (size_t first = 0, end = 0; first < counted; first = end) {
    while (end < events.size() && end - first <= kLargestTie &&
           events[end].time == events[first].time)
      ++end;
    if (end - first > kLargestTie) end = counted;
    double shared = 0;
    for (size_t age = first + 1; age <= std::min(end, counted); ++age)
      shared += InversePower(static_cast<double>(age), settings_.age_power);
    shared /= static_cast<double>(end - first);
    for (const PastEvent& event : events.subspan(first, end - first)) {
      const double weight = event.weight > 0 ? shared * (event.weight / heaviest) : 0;
      total += weight;
      if (event.item && weight > 0) history.push_back({*event.item, weight});
    }
  }
  for (HistoryItem& entry : history) entry.weight /= total;
  return history;
}

}  // namespace snapgraph
