// Rough values from a Laplacian's first two moments. Each one's error is a certain bound.

#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_EXPANSIONS_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_EXPANSIONS_H_

#include <cstddef>
#include <vector>

#include "algorithms/spectral/signature_options.h"
#include "algorithms/spectral/slaq/slaq.h"

namespace snapgraph {

// Heat, wave or entropy, to the second order. Heat and wave are good only up to about t = 1.
std::vector<Estimate> TaylorExpansion(const SignatureOptions& options, const MatrixTotals& totals,
                                      size_t nodes);

// FINGER (Chen, Wu, Liu and Rajapakse, 2019): a lower bound on entropy, given that no eigenvalue is
// above `top`.
Estimate Finger(const MatrixTotals& totals, double top, size_t nodes);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_EXPANSIONS_H_
