// The two passes of a Lanczos step, on sixteen probes at once. The instruction set is picked at run
// time. Each pass covers some of the rows, so threads can share a step.

#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_LANCZOS_KERNELS_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_LANCZOS_KERNELS_H_

#include <array>
#include <cstddef>

#include "algorithms/spectral/slaq/striped_matrix.h"

namespace snapgraph {

inline constexpr size_t kProbesPerBlock = 16;

// One row of a block of probes: a cache line, which a single memory access fetches for all of them.
struct alignas(64) ProbeRow : std::array<float, kProbesPerBlock> {};

using ProbeSums = std::array<double, kProbesPerBlock>;

// y = a * (M x) - b * y. Returns the dot products of x and y.
ProbeSums MultiplyAndSubtract(const StripedMatrix::Stripe& stripe, const ProbeRow& a,
                              const ProbeRow* x, const ProbeRow& b, ProbeRow* y);

// y -= a * x. Returns the squared norms of y.
ProbeSums SubtractAndMeasure(size_t begin, size_t end, const ProbeRow& a, const ProbeRow* x,
                             ProbeRow* y);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_LANCZOS_KERNELS_H_
