#ifndef SNAPGRAPH_SERVER_RECOMMEND_NEXT_ITEM_REASONS_H_
#define SNAPGRAPH_SERVER_RECOMMEND_NEXT_ITEM_REASONS_H_

#include <span>

#include "server/recommend/steps.h"

namespace snapgraph {

// Gives each result the items of the history and the tags that added most to its score, each with
// its part. What the trend's prior added has no reason. It repeats the walk from the first `walked`
// items, and adds that to the answer's work.
absl::Status AddNextItemReasons(QueryContext& context, const Candidates& candidates, size_t walked);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_NEXT_ITEM_REASONS_H_
