#ifndef SNAPGRAPH_SERVER_RECOMMEND_EMPTY_WALK_H_
#define SNAPGRAPH_SERVER_RECOMMEND_EMPTY_WALK_H_

#include <span>
#include <string>
#include <string_view>

#include "algorithms/pagerank/push_options.h"
#include "storage/rows/reader.h"

namespace snapgraph {

// Says why a walk from these seeds found nothing. That is `otherwise`, unless no edge leaves them.
std::string ExplainEmptyWalk(const Snapshot& snapshot, const Reader& reader,
                             std::span<const Seed> seeds, std::string_view otherwise);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_EMPTY_WALK_H_
