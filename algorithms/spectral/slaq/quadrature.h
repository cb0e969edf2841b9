// Quadrature rules for z' f(B) z from the Lanczos recurrence of z (Golub and Meurant, 2010). They
// bracket the truth if the anchor is at the low end of the spectrum and f's derivatives alternate
// in sign, as those of exp(-t x) and x ln x do, or at the high end and they all agree.

#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_QUADRATURE_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_QUADRATURE_H_

#include <vector>

#include "algorithms/spectral/slaq/lanczos.h"

namespace snapgraph {

struct QuadraturePoint {
  double node = 0;
  double weight = 0;
  double residual = 0;  // In a Gauss rule, some eigenvalue lies this near the node.
};

// Nodes ascend, and the weights sum to the probe's squared norm.
using Quadrature = std::vector<QuadraturePoint>;

// Exact for polynomials of degree below twice the number of steps.
Quadrature GaussRule(const Recurrence& recurrence);

// Has one more node, fixed at `anchor`, which lies beyond the Gauss rule's on either side.
Quadrature RadauRule(const Recurrence& recurrence, double anchor);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_QUADRATURE_H_
