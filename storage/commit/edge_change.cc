#include "storage/commit/edge_change.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace snapgraph {

absl::Status CheckCanHaveTimes(const GraphRecord& graph) {
  if (graph.timed || graph.edges == 0) return absl::OkStatus();
  return InvalidArgument(
      "the edges of graph %s have no times, so it takes no times or events; import its log again "
      "with --time, or start from an empty graph",
      Quoted(graph.name));
}

absl::Status CheckEventTypes(const GraphRecord& graph) {
  if (!graph.directed || graph.event_types.negative() == 0) return absl::OkStatus();
  return InvalidArgument("a negative event type needs an undirected graph; leave out --directed");
}

absl::StatusOr<EdgeChange> EdgeChange::Of(const Mutation& mutation, int64_t now,
                                          GraphRecord& graph) {
  EdgeChange change;
  change.type_ = mutation.type;
  if (mutation.type == Mutation::Type::kRemoveEdge || mutation.type == Mutation::Type::kExpireEdge)
    return change;
  change.amount_ = mutation.weight;
  if (mutation.has_stamp()) {
    SG_RETURN_IF_ERROR(CheckCanHaveTimes(graph));
    graph.timed = true;
  }
  if (mutation.time) SG_RETURN_IF_ERROR(CheckEventTime(*mutation.time, now));
  EventSet events = 0;
  if (!mutation.event.empty()) {
    SG_ASSIGN_OR_RETURN(const size_t number, graph.event_types.FindOrAdd(mutation.event));
    events = static_cast<EventSet>(1U << number);
    change.dismisses_ = graph.event_types.types[number].weight < 0;
    change.amount_ *= graph.event_types.WeightOf(events);
  }
  if (graph.timed) change.stamp_ = {mutation.time.value_or(now), events};
  return change;
}

PairState EdgeChange::ApplyTo(PairState before, const GraphRecord& graph) const {
  const bool sets = type_ == Mutation::Type::kSetEdge && stamp_.events() == 0;
  if (type_ == Mutation::Type::kExpireEdge)
    return graph.IsExpired(before.value.stamp) ? PairState() : before;
  if (type_ == Mutation::Type::kRemoveEdge || (sets && amount_ == 0)) return {};

  EdgeStamp stamp = before.value.stamp;
  if (is_event()) stamp = before.exists() ? stamp.MergedWith(stamp_) : stamp_;
  // Later events do not undo a dismissal, so that their order does not matter.
  if (before.is_dismissal || (dismisses_ && is_event())) return {{1, stamp}, /*is_dismissal=*/true};
  if (dismisses_) return before;

  float weight = sets ? amount_ : std::max(before.value.weight, amount_);
  if (type_ == Mutation::Type::kAddToEdge) weight = before.value.weight + amount_;
  return weight > 0 ? PairState{{weight, stamp}} : PairState();
}

}  // namespace snapgraph
