// SLaQ (Tsitsulin, Munkhoeva and Perozzi, 2020): the heat trace by stochastic Lanczos quadrature.
//
// The mean of z' f(L) z over random sign vectors z is tr f(L). Two changes cut the published
// method's variance at no cost in sparse products. The null space, which is all that is left of the
// trace at large t, is projected out of the probes and counted exactly. And for each t, the
// quadratic nearest to f serves as a control variate, since its trace follows from tr L and tr L^2.

#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/cancellation.h"
#include "base/status.h"
#include "base/worker_pool.h"
#include "graph/components.h"
#include "graph/csr_graph.h"

namespace snapgraph {

struct SlaqOptions {
  absl::Status Validate() const;

  int64_t probes = 48;  // 16 to 4,096. They run in blocks of 16.
  int64_t steps = 20;   // 2 to 128.
  uint64_t seed = 0;
};

struct Estimates {
  std::vector<double> values;
  std::vector<double> errors;  // One standard error, widened by quadrature and rounding error.
};

// tr exp(-t L) at each of `times`, for the normalized Laplacian of an undirected graph.
absl::StatusOr<Estimates> SlaqHeatTrace(const CsrGraph& graph, const Components& components,
                                        std::span<const double> times, const SlaqOptions& options,
                                        WorkerPool& pool, const Cancellation& cancellation);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_H_
