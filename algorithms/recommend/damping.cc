#include "algorithms/recommend/damping.h"

#include <cmath>

namespace snapgraph {

double InversePower(double base, double exponent) {
  // Each binary digit of the exponent stands for one more square root, and IEEE 754 fixes those.
  double power = 1;
  for (; exponent > 0 && base > 1; exponent *= 2, base = std::sqrt(base)) {
    while (exponent >= 1) {
      power /= base;
      exponent -= 1;
    }
  }
  return power;
}

double Damping::operator()(uint32_t degree) {
  if (exponent_ == 0 || degree <= 1) return 1;
  const auto [entry, is_new] = known_.try_emplace(degree);
  if (is_new) entry->second = InversePower(degree, exponent_);
  return entry->second;
}

}  // namespace snapgraph
