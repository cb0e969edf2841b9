#include "graph/timeline.h"

#include <algorithm>

namespace snapgraph {

bool HasTies(std::span<const EdgeStamp> stamps) {
  stamps = stamps.first(std::min(stamps.size(), kTimelineEdges));
  return std::ranges::adjacent_find(stamps, {}, &EdgeStamp::time) != stamps.end();
}

void Trend::SetTotals(double heat, double edges) {
  constexpr double kEnoughHeat = 100;
  usual_share = edges > 0 ? heat / edges : 0;
  credibility = std::min(1.0, std::max(usual_share / kLeastUsualShare, heat / kEnoughHeat));
}

}  // namespace snapgraph
