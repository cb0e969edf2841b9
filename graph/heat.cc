#include "graph/heat.h"

#include <cmath>
#include <numbers>

namespace snapgraph {
namespace {

// By Taylor's series, to within 1e-9.
double Exp2OfFraction(double fraction) {
  const double x = fraction * std::numbers::ln2;
  double sum = 0;
  for (const double factorial : {3628800, 362880, 40320, 5040, 720, 120, 24, 6, 2, 1, 1})
    sum = sum * x + 1 / factorial;
  return sum;
}

}  // namespace

HeatTerm Decay::TermOf(int64_t time) const {
  constexpr int kUnitBits = 20;
  const int64_t length = Heat::kEpochHalfLives * half_life_;
  const int64_t epoch = time / length - (time % length < 0 ? 1 : 0);
  const double half_lives =
      static_cast<double>(time - epoch * length) / static_cast<double>(half_life_);
  const auto whole = static_cast<int>(half_lives);
  const auto scale = static_cast<double>(uint64_t{1} << (kUnitBits + whole));
  return {epoch, static_cast<uint64_t>(scale * Exp2OfFraction(half_lives - whole))};
}

}  // namespace snapgraph
