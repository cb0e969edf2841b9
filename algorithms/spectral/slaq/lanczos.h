#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_LANCZOS_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_LANCZOS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "algorithms/spectral/slaq/striped_matrix.h"
#include "base/work_context.h"

namespace snapgraph {

// A matrix as one probe sees it: a Jacobi matrix.
struct Recurrence {
  double squared_norm = 0;  // The probe's.
  std::vector<double> diagonal;

  // As long as `diagonal`. The last entry couples to the step not taken; it is near 0 if the
  // probe's Krylov space ran out.
  std::vector<double> off_diagonal;
};

// Runs up to `steps` Lanczos steps from each of the probes numbered `first`, a multiple of 16, to
// before `end`. A probe is a vector of random signs with the null vectors projected out, and a
// node's signs follow from its key hash and `seed`. Memory is two blocks of 64 bytes a node; the
// thread count changes no bit of the result.
absl::StatusOr<std::vector<Recurrence>> RunLanczos(const StripedMatrix& matrix, size_t first,
                                                   size_t end, size_t steps, uint64_t seed,
                                                   const WorkContext& context);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_LANCZOS_H_
