// Quadrature rules for z' f(L) z from the Lanczos recurrence of z (Golub and Meurant, 2010). For a
// function such as exp(-t x), whose derivatives alternate in sign, the two rules bracket the truth.

#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_QUADRATURE_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_QUADRATURE_H_

#include <vector>

#include "algorithms/spectral/lanczos.h"

namespace snapgraph {

struct QuadraturePoint {
  double node = 0;  // Within the spectrum's range, 0 to 2.
  double weight = 0;
};

// The weights sum to the probe's squared norm.
using Quadrature = std::vector<QuadraturePoint>;

// Exact for polynomials of degree below twice the number of steps.
Quadrature GaussRule(const Recurrence& recurrence);

// Has one more node, fixed at the low end of the spectrum.
Quadrature RadauRule(const Recurrence& recurrence);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_QUADRATURE_H_
