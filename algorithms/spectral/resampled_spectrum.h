#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_RESAMPLED_SPECTRUM_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_RESAMPLED_SPECTRUM_H_

#include <cstddef>
#include <vector>

#include "algorithms/spectral/spectrum.h"

namespace snapgraph {

// The eigenvalues in rising order, at kSpectrumPoints evenly spaced ranks from the first to the
// last. Known ones are joined by a natural cubic spline. Where some were sampled, the points are
// quantiles of the quadrature's measure, which Chebyshev, Markov and Stieltjes's bounds enclose.
std::vector<Estimate> ResampleSpectrum(const Spectrum& spectrum);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_RESAMPLED_SPECTRUM_H_
