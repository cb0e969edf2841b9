#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_RESAMPLED_SPECTRUM_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_RESAMPLED_SPECTRUM_H_

#include <cstddef>
#include <vector>

#include "algorithms/spectral/spectrum.h"

namespace snapgraph {

// A cubic spline with the k-th lowest of n eigenvalues at k / n, at kSpectrumPoints even steps from
// 0 to 1; before 1 / n it is extrapolated. Where some eigenvalues were sampled, the points are
// quantiles of the quadrature's measure, which Chebyshev, Markov and Stieltjes's bounds enclose.
std::vector<Estimate> ResampleSpectrum(const Spectrum& spectrum);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_EXACT_RESAMPLED_SPECTRUM_H_
