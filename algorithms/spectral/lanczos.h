#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_LANCZOS_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_LANCZOS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "algorithms/spectral/normalized_adjacency.h"

namespace snapgraph {

// The normalized Laplacian as one probe sees it: a Jacobi matrix.
struct Recurrence {
  double squared_norm = 0;  // The probe's.
  std::vector<double> diagonal;

  // As long as `diagonal`. The last entry couples to the step not taken; it is 0 if the probe's
  // Krylov space ran out, which makes the matrix exact.
  std::vector<double> off_diagonal;
};

// Runs up to `steps` Lanczos steps from each of `probes` vectors of random signs, with the null
// space projected out. A node's signs follow from its key hash and `seed`. Memory is two blocks of
// 64 bytes a node; the thread count changes no bit of the result.
absl::StatusOr<std::vector<Recurrence>> RunLanczos(const NormalizedAdjacency& matrix, size_t probes,
                                                   size_t steps, uint64_t seed, WorkerPool& pool,
                                                   const Cancellation& cancellation);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_LANCZOS_H_
