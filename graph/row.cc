#include "graph/row.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace snapgraph {

EdgeValue Row::Find(NodeId neighbor) const {
  const auto found = std::ranges::lower_bound(neighbors, neighbor);
  return found != neighbors.end() && *found == neighbor ? value(found - neighbors.begin())
                                                        : EdgeValue();
}

double Strength(std::span<const float> weights) {
  if (weights.empty()) return 0;
  // Integer sums commute. The unit is the smallest at which this row cannot overflow.
  const int exponent =
      62 - static_cast<int>(std::bit_width(weights.size())) - std::ilogb(std::ranges::max(weights));
  const double units = std::ldexp(1.0, exponent);
  int64_t sum = 0;
  for (const float weight : weights) sum += static_cast<int64_t>(weight * units);
  return static_cast<double>(sum) / units;
}

void MergeRows(const Row& left, const Row& right, std::vector<NodeId>& neighbors,
               std::vector<float>& weights) {
  const auto at = [](const Row& row, size_t i) {
    return i < row.neighbors.size() ? row.neighbors[i] : std::numeric_limits<NodeId>::max();
  };
  neighbors.clear();
  weights.clear();
  for (size_t i = 0, j = 0; i < left.neighbors.size() || j < right.neighbors.size();) {
    const NodeId next = std::min(at(left, i), at(right, j));
    float weight = 0;
    if (at(left, i) == next) weight = left.weight(i++);
    if (at(right, j) == next) weight = std::max(weight, right.weight(j++));
    neighbors.push_back(next);
    if (left.weights != nullptr || right.weights != nullptr) weights.push_back(weight);
  }
}

}  // namespace snapgraph
