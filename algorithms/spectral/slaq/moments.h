#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_MOMENTS_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_MOMENTS_H_

#include <cstddef>
#include <vector>

#include "algorithms/spectral/slaq/sparse_matrix.h"

namespace snapgraph {

inline constexpr size_t kMaxMoments = 5;

// The threads that look for cycles, each with 8 bytes a row of its own.
inline constexpr size_t kMaxCycleThreads = 8;

// tr B^k in double precision, from k = 0: up to 4 if that reads no more entries than `products`
// sparse products do, and otherwise up to 2.
//
// The higher two are sums over triangles and 4-cycles. Each of those is found once, from its node
// of highest degree (Chiba and Nishizeki, 1985), so a hub costs no more than its edges.
absl::StatusOr<std::vector<double>> Moments(const CsrGraph& graph, const SparseMatrix& matrix,
                                            double products, const WorkContext& context);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_MOMENTS_H_
