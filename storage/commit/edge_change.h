#ifndef SNAPGRAPH_STORAGE_COMMIT_EDGE_CHANGE_H_
#define SNAPGRAPH_STORAGE_COMMIT_EDGE_CHANGE_H_

#include <cstdint>

#include "base/status.h"
#include "graph/edge.h"
#include "storage/commit/batch.h"
#include "storage/graph_record.h"

namespace snapgraph {

// What a graph holds for a pair of nodes: an edge, a dismissal or neither.
struct PairState {
  bool operator==(const PairState&) const = default;

  bool exists() const { return value.exists(); }

  EdgeValue value;
  bool is_dismissal = false;
};

// What a mutation of an edge means, whatever the pair's state.
class EdgeChange {
 public:
  // `now` is the entry's time. It may make the graph a timed one, and declare the event's type.
  static absl::StatusOr<EdgeChange> Of(const Mutation& mutation, int64_t now, GraphRecord& graph);

  bool adds_nodes() const {
    return type_ == Mutation::Type::kSetEdge || type_ == Mutation::Type::kRaiseEdge || is_event();
  }

  // The weight may be infinite.
  PairState ApplyTo(PairState before, const GraphRecord& graph) const;

 private:
  // Whether something happened between the two nodes, and is not being taken back.
  bool is_event() const { return amount_ > 0; }

  Mutation::Type type_ = Mutation::Type::kSetEdge;
  float amount_ = 0;
  EdgeStamp stamp_;
  bool dismisses_ = false;
};

// INVALID_ARGUMENT unless the graph has times or could begin to, which takes having no edges.
absl::Status CheckCanHaveTimes(const GraphRecord& graph);

// INVALID_ARGUMENT if a directed graph has a negative type of event.
absl::Status CheckEventTypes(const GraphRecord& graph);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_EDGE_CHANGE_H_
