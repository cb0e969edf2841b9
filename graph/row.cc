#include "graph/row.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace snapgraph {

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

}  // namespace snapgraph
