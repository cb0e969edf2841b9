#ifndef SNAPGRAPH_SERVER_RECOMMEND_SETTINGS_H_
#define SNAPGRAPH_SERVER_RECOMMEND_SETTINGS_H_

#include <map>
#include <string>
#include <string_view>

#include "algorithms/recommend/next_item_weights.h"
#include "base/status.h"

namespace snapgraph {

using NamedSettings = std::map<std::string, double>;

// The numbers that tune the methods. A graph may save any of them, and a request may give others.
struct RecommendSettings : NextItemSettings {
  // INVALID_ARGUMENT for an unknown name, or a value that is out of range.
  absl::Status Apply(const NamedSettings& named);
  double Get(std::string_view name) const;  // The name must be known.

  double alpha = 0.3;
  double damping = 0;
  double item_damping = 0.35;  // For PageRank from seeds of the kind that is asked for.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_SETTINGS_H_
