// IMD, the intrinsic multi-scale distance (Tsitsulin, Munkhoeva, Mottin, Karras, Bronstein,
// Oseledets and Mueller, 2020), compares point clouds of any dimensions by their neighbour graphs'
// heat traces. This computes one cloud's trace; Metric::kImd compares two.

#ifndef SNAPGRAPH_ALGORITHMS_POINTS_IMD_H_
#define SNAPGRAPH_ALGORITHMS_POINTS_IMD_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "algorithms/spectral/signature.h"

namespace snapgraph {

enum class NeighborSearch { kAuto, kExact, kApproximate };

struct ImdOptions {
  // As SignatureOptions::Resolve(), for a cloud of this shape. The heat trace's default times are
  // IMD's: 256, from 0.1 to 10.
  absl::StatusOr<ImdOptions> Resolve(uint64_t points, uint64_t dim) const;

  int64_t neighbors = 5;                          // 1 to 100.
  NeighborSearch search = NeighborSearch::kAuto;  // Exact while that takes seconds.
  SignatureOptions signature;
  bool resamples = true;  // Whether a heat trace gets its sampling errors.
};

// The signature of the graph that joins each point to its nearest, where an edge is kept if either
// end chose it. `values` are rows of `dim` finite numbers, and `options` are resolved for them.
absl::StatusOr<Signature> PointSignature(std::vector<float> values, size_t dim,
                                         const ImdOptions& options, const WorkContext& context);

// A bound on the bytes that this takes, with the points.
uint64_t PointSignatureMemory(uint64_t points, uint64_t dim, const ImdOptions& options);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_POINTS_IMD_H_
