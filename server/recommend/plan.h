#ifndef SNAPGRAPH_SERVER_RECOMMEND_PLAN_H_
#define SNAPGRAPH_SERVER_RECOMMEND_PLAN_H_

#include <memory>
#include <optional>

#include "server/attributes/stored_tags.h"
#include "server/recommend/recommendation.h"

namespace snapgraph {

// What a request's options come to on one revision. The snapshot must outlive it.
struct RecommendPlan {
  static absl::StatusOr<RecommendPlan> For(const Snapshot& snapshot,
                                           const RecommendOptions& options);

  bool is_next() const { return next_weights.has_value(); }

  ListPlan list;
  RecommendSettings settings;
  KindSet kinds;            // Of the results.
  KindId visitor_kind = 0;  // Those who visit them, if the graph has two kinds or more.

  // These are only for the next-item method. The second is null if no tags count.
  std::optional<NextItemWeights> next_weights;
  std::shared_ptr<const StoredTags> tags;
};

// The kinds that a request names, or else those that its filter's tests of kinds allow, or else the
// graph's items.
KindSet ItemKinds(const GraphRecord& graph, const NodeFilter& filter);

// FAILED_PRECONDITION unless the graph has times. `what` is the subject of "needs".
absl::Status CheckTimed(const GraphRecord& graph, std::string_view what);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_PLAN_H_
