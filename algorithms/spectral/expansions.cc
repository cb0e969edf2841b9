#include "algorithms/spectral/expansions.h"

#include <algorithm>
#include <cmath>

namespace snapgraph {
namespace {

// Entropy's expansion, Q.
double Impurity(const MatrixTotals& totals) {
  return totals.trace > 0 ? std::max(1 - totals.square_trace / (totals.trace * totals.trace), 0.0)
                          : 0;
}

// At most nodes - 1 eigenvalues are not 0, which bounds entropy from above.
Estimate FromLowerBound(double entropy, const MatrixTotals& totals, size_t nodes) {
  return {.value = entropy, .bias = totals.trace > 0 ? std::abs(std::log(nodes - 1) - entropy) : 0};
}

}  // namespace

std::vector<Estimate> TaylorExpansion(const SignatureOptions& options, const MatrixTotals& totals,
                                      size_t nodes) {
  if (options.descriptor == Descriptor::kEntropy)
    return {FromLowerBound(Impurity(totals), totals, nodes)};
  const auto n = static_cast<double>(nodes);
  std::vector<Estimate> estimates;
  for (const double t : options.times) {
    // The remainder is at most the next term, and the truth is at most n in size.
    const double second = t * t / 2 * totals.square_trace;
    const double reach = t * totals.radius;
    const bool heat = options.descriptor == Descriptor::kHeat;
    const double value = heat ? n - t * totals.trace + second : n - second;
    const double remainder = heat ? second * reach / 3 : second * reach * reach / 12;
    estimates.push_back({.value = value, .bias = std::min(remainder, std::abs(value) + n)});
  }
  return estimates;
}

Estimate Finger(const MatrixTotals& totals, double top, size_t nodes) {
  const double value = totals.trace > top ? Impurity(totals) * std::log(totals.trace / top) : 0;
  return FromLowerBound(value, totals, nodes);
}

}  // namespace snapgraph
