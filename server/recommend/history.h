#ifndef SNAPGRAPH_SERVER_RECOMMEND_HISTORY_H_
#define SNAPGRAPH_SERVER_RECOMMEND_HISTORY_H_

#include <optional>
#include <span>
#include <vector>

#include "server/recommend/steps.h"

namespace snapgraph {

// What a query's seeds have done, newest first: its items, as a session or as a basket, and then
// the stored events of its other seeds. `ids` has one for each seed.
absl::StatusOr<std::vector<HistoryItem>> ReadHistory(QueryContext& context,
                                                     std::span<const std::optional<NodeId>> ids);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_HISTORY_H_
