#include "algorithms/recommend/damping.h"

#include <cmath>

namespace snapgraph {

double Damping::operator()(uint32_t degree) {
  if (exponent_ == 0 || degree <= 1) return 1;
  const auto [entry, is_new] = known_.try_emplace(degree, 1);
  if (!is_new) return entry->second;
  // Each binary digit of the exponent stands for one more square root, and IEEE 754 fixes those.
  double root = degree;
  for (double rest = exponent_; rest > 0 && root > 1; rest *= 2, root = std::sqrt(root)) {
    if (rest < 1) continue;
    entry->second /= root;
    rest -= 1;
  }
  return entry->second;
}

}  // namespace snapgraph
