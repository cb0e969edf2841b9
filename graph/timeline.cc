#include "graph/timeline.h"

#include <algorithm>

namespace snapgraph {

bool HasTies(std::span<const EdgeStamp> stamps) {
  stamps = stamps.first(std::min(stamps.size(), kTimelineEdges));
  return std::ranges::adjacent_find(stamps, {}, &EdgeStamp::time) != stamps.end();
}

}  // namespace snapgraph
