#ifndef SNAPGRAPH_ALGORITHMS_RECOMMEND_NEXT_ITEM_WALK_H_
#define SNAPGRAPH_ALGORITHMS_RECOMMEND_NEXT_ITEM_WALK_H_

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/pagerank/push_options.h"
#include "algorithms/recommend/next_item_weights.h"
#include "base/status.h"
#include "graph/timeline.h"

namespace snapgraph {

// The mass of a whole history. It leaves room for any settings that are in range.
inline constexpr double kHistoryMass = 0x1p47;

// One step from an item, through its latest visitors, to what each took just after and just before.
// One thread at a time. The references must outlive it.
template <TimedGraph Graph>
class NextItemWalk {
 public:
  NextItemWalk(Graph& graph, const NextItemWeights& weights, uint8_t visitor_kind)
      : graph_(graph), weights_(weights), visitor_kind_(visitor_kind) {}

  // Passes the item's mass to `sink`, and returns the edges that it visited. A Sink has
  // Add(nodes, count, mass_of), where mass_of(i) is for nodes[i], and Reserve(count), which comes
  // before so many nodes are added.
  template <class Sink>
  absl::StatusOr<uint64_t> From(HistoryItem source, Sink& sink);

 private:
  static constexpr size_t kBatch = 256;  // Timelines read together.

  // Positions in a timeline.
  struct Tie {
    size_t size() const { return end - begin; }

    size_t begin = 0;
    size_t end = 0;
  };

  absl::Status ListVisitors(NodeId item);
  // Each of these returns the edges that it visited.
  template <class Sink>
  size_t SpreadByLag(const Timeline& timeline, size_t position, Sink& sink) const;
  template <class Sink>
  size_t SpreadByTies(const Timeline& timeline, size_t position, NodeId item, EdgeStamp stamp,
                      double mass, Sink& sink) const;

  // The first position whose time is at most this.
  static size_t Seek(const Timeline& timeline, int64_t time) {
    size_t first = 0;
    for (size_t left = timeline.size; left > 1; left -= left / 2)
      first += timeline.time(first + left / 2 - 1) > time ? left / 2 : 0;
    return first + (timeline.time(first) > time ? 1 : 0);
  }

  Graph& graph_;
  const NextItemWeights& weights_;
  const uint8_t visitor_kind_;
  std::vector<NodeId> visitors_;
  std::vector<EdgeStamp> stamps_;  // Of each visitor's edge to the item.
  std::array<Timeline, kBatch> timelines_;
  // By offset from the item in a timeline, plus the window.
  std::array<Mass, 2 * NextItemWeights::kMaxWindow + 1> masses_;
};

template <TimedGraph Graph>
absl::Status NextItemWalk<Graph>::ListVisitors(NodeId item) {
  Timeline own;
  SG_RETURN_IF_ERROR(graph_.ReadTimelines({&item, 1}, {&own, 1}));
  const auto most = static_cast<size_t>(weights_.settings().visitors);
  visitors_.clear();
  stamps_.clear();
  for (size_t i = 0; i < own.size && visitors_.size() < most; ++i) {
    if (graph_.kind(own.neighbors[i]) != visitor_kind_) continue;
    visitors_.push_back(own.neighbors[i]);
    stamps_.push_back(own.stamps[i]);
  }
  return absl::OkStatus();
}

template <TimedGraph Graph>
template <class Sink>
absl::StatusOr<uint64_t> NextItemWalk<Graph>::From(HistoryItem source, Sink& sink) {
  SG_RETURN_IF_ERROR(ListVisitors(source.item));
  uint64_t visits = visitors_.size();
  if (visits == 0) return visits;
  const size_t window = weights_.window();
  const double mass =
      kHistoryMass * source.weight / std::sqrt(static_cast<double>(window * visits));
  masses_[window] = 0;
  for (size_t lag = 1; lag <= window; ++lag) {
    masses_[window - lag] = static_cast<Mass>(mass * weights_.OfLag(lag));
    masses_[window + lag] =
        static_cast<Mass>(mass * weights_.OfLag(lag) * weights_.settings().backward);
  }

  for (size_t first = 0; first < visitors_.size(); first += kBatch) {
    const size_t count = std::min(kBatch, visitors_.size() - first);
    SG_RETURN_IF_ERROR(
        graph_.ReadTimelines({&visitors_[first], count}, {timelines_.data(), count}));
    for (size_t i = 0; i < count; ++i) {
      const Timeline& timeline = timelines_[i];
      const EdgeStamp stamp = stamps_[first + i];
      if (timeline.size == 0) continue;
      const size_t position = Seek(timeline, stamp.time());
      if (position == timeline.size || timeline.time(position) != stamp.time())
        continue;  // Too long ago.
      SG_RETURN_IF_ERROR(sink.Reserve(timeline.size));
      visits += timeline.has_ties || weights_.weighs_events()
                    ? SpreadByTies(timeline, position, source.item, stamp,
                                   mass * weights_.OfEvents(stamp), sink)
                    : SpreadByLag(timeline, position, sink);
    }
  }
  return visits;
}

template <TimedGraph Graph>
template <class Sink>
size_t NextItemWalk<Graph>::SpreadByLag(const Timeline& timeline, size_t position,
                                        Sink& sink) const {
  const size_t window = weights_.window();
  const size_t first = position - std::min(position, window);
  const size_t count = std::min<size_t>(timeline.size, position + window + 1) - first;
  const Mass* const masses = &masses_[window - (position - first)];
  sink.Add(timeline.neighbors + first, count, [masses](size_t i) { return masses[i]; });
  return count;
}

template <TimedGraph Graph>
template <class Sink>
size_t NextItemWalk<Graph>::SpreadByTies(const Timeline& timeline, size_t position, NodeId item,
                                         EdgeStamp stamp, double mass, Sink& sink) const {
  // Most ties are single events, which need no search.
  const auto tie_from = [&](size_t begin) {
    const int64_t time = timeline.time(begin);
    const bool is_single = begin + 1 == timeline.size || timeline.time(begin + 1) != time;
    return Tie{begin, is_single ? begin + 1 : Seek(timeline, time - 1)};
  };
  const auto tie_before = [&](size_t end) {
    const int64_t time = timeline.time(end - 1);
    return Tie{end == 1 || timeline.time(end - 2) != time ? end - 1 : Seek(timeline, time), end};
  };
  size_t visits = 0;
  const auto spread = [&](Tie tie, double share) {
    if (tie.size() > kLargestTie) return;
    const NodeId* const nodes = timeline.neighbors + tie.begin;
    const EdgeStamp* const stamps = timeline.stamps + tie.begin;
    visits += tie.size();
    if (weights_.weighs_events()) {
      sink.Add(nodes, tie.size(), [&](size_t i) {
        return static_cast<Mass>(mass * share * weights_.OfEvents(stamps[i]));
      });
    } else {
      sink.Add(nodes, tie.size(),
               [each = static_cast<Mass>(mass * share)](size_t) { return each; });
    }
  };

  const Tie own = tie_from(position);
  if (own.size() > kLargestTie) return 0;
  if (own.size() > 1) {
    const double share = weights_.WithinTie(own.size());
    spread(own, share);
    // The item is in its own tie. To take its part back is quicker than to look for it.
    sink.Add(&item, 1,
             [&](size_t) { return -static_cast<Mass>(mass * share * weights_.OfEvents(stamp)); });
  }
  const size_t window = weights_.window();
  for (Tie tie = own; tie.begin > 0 && own.begin - tie.begin < window;) {
    tie = tie_before(tie.begin);
    spread(tie, weights_.BetweenTies(own.size(), own.begin - tie.end, tie.size()));
  }
  for (Tie tie = own; tie.end < timeline.size && tie.end - own.end < window;) {
    tie = tie_from(tie.end);
    spread(tie, weights_.BetweenTies(own.size(), tie.begin - own.end, tie.size()) *
                    weights_.settings().backward);
  }
  return visits;
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_RECOMMEND_NEXT_ITEM_WALK_H_
