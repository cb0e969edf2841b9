#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_HEAT_SUMS_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_HEAT_SUMS_H_

#include <span>
#include <vector>

namespace snapgraph {

// For each time t, the sum of exp(-t x) over the eigenvalues. Neither is below 0. The instruction
// set is picked at run time.
std::vector<double> HeatSums(std::vector<double> eigenvalues, std::span<const double> times);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_HEAT_SUMS_H_
