#include "algorithms/points/imd.h"

#include <algorithm>
#include <cmath>

#include "algorithms/points/neighbor_search.h"

namespace snapgraph {

absl::StatusOr<ImdOptions> ImdOptions::Resolve(uint64_t points, uint64_t dim) const {
  SG_RETURN_IF_ERROR(CheckRange("neighbors", neighbors, 1, 100));
  SG_RETURN_IF_ERROR(CheckRange("the number of dimensions", dim, 1, 1 << 20));
  SG_RETURN_IF_ERROR(CheckRange("the number of points", points, 0, 100'000'000));
  if (points <= static_cast<uint64_t>(neighbors)) {
    return InvalidArgument(
        "there are %d points, and each needs %d neighbours; give at least %d points, or ask for "
        "fewer neighbours",
        points, neighbors, neighbors + 1);
  }
  ImdOptions resolved = *this;
  if (signature.descriptor == Descriptor::kHeat && signature.times.empty())
    resolved.signature.times = LogSpaced(-1, 1, 256);
  SG_ASSIGN_OR_RETURN(resolved.signature, resolved.signature.Resolve());
  if (search == NeighborSearch::kAuto) {
    // A pair costs about as much as 16 further dimensions.
    const double work = std::pow(points, 2) * static_cast<double>(dim + 16);
    resolved.search = work <= 4e12 ? NeighborSearch::kExact : NeighborSearch::kApproximate;
  }
  return resolved;
}

absl::StatusOr<Signature> PointSignature(std::vector<float> values, size_t dim,
                                         const ImdOptions& options, const WorkContext& context) {
  // A power of two keeps the squares from overflowing or vanishing, and changes no comparison.
  float largest = 0;
  for (const float value : values) largest = std::max(largest, std::abs(value));
  const double scale = largest > 0 ? std::ldexp(1.0, -std::ilogb(largest)) : 1;
  for (float& value : values) value = static_cast<float>(value * scale);

  const size_t size = values.size() / dim;
  const auto k = static_cast<size_t>(options.neighbors);
  const auto search =
      options.search == NeighborSearch::kExact ? ExactNeighbors : ApproximateNeighbors;
  SG_ASSIGN_OR_RETURN(const std::vector<NodeId> neighbors,
                      search({values, dim}, k, context.Stage(0, 0.9)));
  std::vector<Edge> edges(neighbors.size());
  for (size_t i = 0; i < edges.size(); ++i) edges[i] = {static_cast<NodeId>(i / k), neighbors[i]};
  return ComputeSignature(FromEdges(size, edges), options.signature, context.Stage(0.9, 1));
}

uint64_t PointSignatureMemory(uint64_t points, uint64_t dim, const ImdOptions& options) {
  const uint64_t edges = points * options.neighbors;
  return 8 * (points + 32) * dim + 300 * points + 32 * edges +
         SignatureMemory(points, 2 * edges, options.signature);
}

}  // namespace snapgraph
