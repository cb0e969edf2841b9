#ifndef SNAPGRAPH_GRAPH_EDGE_H_
#define SNAPGRAPH_GRAPH_EDGE_H_

#include <algorithm>
#include <cstdint>

#include "base/events.h"

namespace snapgraph {

// The time of an edge's latest event, and the types of all its events. In a graph without times,
// every stamp is the default one.
class EdgeStamp {
 public:
  EdgeStamp() = default;
  // The time must have passed CheckEventTime().
  EdgeStamp(int64_t time, EventSet events) : bits_(time << 16 | events) {}

  bool operator==(const EdgeStamp&) const = default;

  int64_t time() const { return bits_ >> 16; }
  EventSet events() const { return static_cast<EventSet>(bits_); }

  // Whether it has one of these events, or no events at all.
  bool HasAnyOrNone(EventSet wanted) const { return events() == 0 || (events() & wanted) != 0; }

  // The stamp of an edge that has the events of both. Their order does not matter.
  EdgeStamp MergedWith(EdgeStamp other) const {
    return {std::max(time(), other.time()), static_cast<EventSet>(events() | other.events())};
  }

 private:
  int64_t bits_ = 0;
};

// All that a graph holds about one pair of nodes.
struct EdgeValue {
  bool operator==(const EdgeValue&) const = default;

  bool exists() const { return weight != 0; }

  float weight = 0;
  EdgeStamp stamp;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_GRAPH_EDGE_H_
