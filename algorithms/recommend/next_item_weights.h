#ifndef SNAPGRAPH_ALGORITHMS_RECOMMEND_NEXT_ITEM_WEIGHTS_H_
#define SNAPGRAPH_ALGORITHMS_RECOMMEND_NEXT_ITEM_WEIGHTS_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/events.h"
#include "graph/edge.h"
#include "graph/node.h"
#include "graph/timeline.h"

namespace snapgraph {

// docs/next-item.md defines each.
struct NextItemSettings {
  double history = 50;
  double age_power = 1;
  double visitors = 500;
  double window = 10;
  double lag_power = 0.5;
  double backward = 0.5;
  double prior = 0.1;
  double repeat = 0.3;
  double tag_sellers = 1;
  double tag_match = 3;
};

// Events of one time share their positions' weights. A tie of more than this many is no order but a
// bulk load: it passes nothing on, and only its first events count in a history.
inline constexpr size_t kLargestTie = 1000;

struct PastEvent {
  std::optional<NodeId> item;  // One that the graph lacks still takes its position.
  int64_t time = 0;
  double weight = 1;
};

struct HistoryItem {
  NodeId item = 0;
  double weight = 0;
};

// The weights of the next-item walk, as tables. Thread-safe.
class NextItemWeights {
 public:
  static constexpr size_t kMaxWindow = 100;

  // The window must be at most kMaxWindow.
  NextItemWeights(const NextItemSettings& settings, const EventTypes& event_types);

  const NextItemSettings& settings() const { return settings_; }
  size_t window() const { return window_; }

  // Appends as many of a visitor's events with items as can matter to WeighHistory().
  void AppendEvents(const Timeline& timeline, double weight,
                    absl::FunctionRef<bool(NodeId)> is_item, std::vector<PastEvent>& events) const;

  // The latest items of a visitor's events, with weights that sum to at most 1. The events are
  // newest first, and of distinct items.
  std::vector<HistoryItem> WeighHistory(std::span<const PastEvent> events) const;

  // From an event to the one so many positions later, up to the window.
  double OfLag(size_t lag) const { return lags_[lag]; }
  // The mean of that over each event of one tie and each of a later one, with `gap` events between.
  double BetweenTies(size_t first_size, size_t gap, size_t second_size) const {
    const size_t lag = gap + 1;
    return (Tail(lag) - Tail(lag + first_size) - Tail(lag + second_size) +
            Tail(lag + first_size + second_size)) /
           static_cast<double>(first_size * second_size);
  }
  // The mean over the pairs within one tie, in both directions.
  double WithinTie(size_t size) const;

  // Whether OfEvents() is ever other than 1.
  bool weighs_events() const { return weighs_events_; }
  // The weight of the heaviest of the events, as a share of the heaviest type's.
  double OfEvents(EdgeStamp stamp) const;

 private:
  // The sum of OfLag(from + i + j) over all i and j from 0.
  double Tail(size_t from) const { return tails_[std::min(from, window_ + 1)]; }

  NextItemSettings settings_;
  size_t window_;
  std::array<double, kMaxWindow + 2> lags_{};
  std::array<double, kMaxWindow + 2> tails_{};
  double lag_sum_ = 0;
  std::array<double, kMaxEventTypes + 1>
      event_weights_{};  // The last is for an edge without events.
  bool weighs_events_ = false;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_RECOMMEND_NEXT_ITEM_WEIGHTS_H_
