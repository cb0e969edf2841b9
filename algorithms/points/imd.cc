#include "algorithms/points/imd.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "algorithms/learned/random.h"
#include "algorithms/points/neighbor_search.h"

namespace snapgraph {
namespace {

absl::StatusOr<Signature> NeighborGraphSignature(Points points, const ImdOptions& options,
                                                 const WorkContext& context) {
  const size_t size = points.size();
  const auto k = static_cast<size_t>(options.neighbors);
  const auto search =
      options.search == NeighborSearch::kExact ? ExactNeighbors : ApproximateNeighbors;
  SG_ASSIGN_OR_RETURN(const std::vector<NodeId> neighbors,
                      search(points, k, context.Stage(0, 0.9)));
  std::vector<Edge> edges(neighbors.size());
  for (size_t i = 0; i < edges.size(); ++i) edges[i] = {static_cast<NodeId>(i / k), neighbors[i]};
  return ComputeSignature(FromEdges(size, edges), options.signature, context.Stage(0.9, 1));
}

// The trace over n is a mean over the points, so its variance falls as 1 / n. Disjoint parts of
// the cloud are independent samples, and their variance over their number estimates it. A bootstrap
// would not do: repeated points would be each other's neighbours.
absl::StatusOr<std::vector<double>> SamplingErrors(Points points, const ImdOptions& options,
                                                   const WorkContext& context) {
  const size_t least_part = 10 * options.neighbors;
  const size_t parts = std::min<size_t>(points.size() / least_part, 16);
  if (parts < 2) return std::vector<double>();
  const size_t rounds = (15 + parts - 2) / (parts - 1);  // For 15 degrees of freedom.
  const size_t part_size = points.size() / parts;
  std::vector<NodeId> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  Eigen::ArrayXd variances = Eigen::ArrayXd::Zero(std::ssize(options.signature.times));
  Eigen::ArrayXXd traces(variances.size(), parts);
  for (size_t round = 0; round < rounds; ++round) {
    Random random(options.signature.slaq.seed, round);
    for (size_t i = order.size(); i > 1; --i) std::swap(order[i - 1], order[random.Below(i)]);
    for (size_t part = 0; part < parts; ++part) {
      std::vector<float> values;
      values.reserve(part_size * points.dim);
      for (const NodeId point : std::span(order).subspan(part * part_size, part_size))
        values.insert(values.end(), points[point], points[point] + points.dim);
      const auto done = static_cast<double>(round * parts + part);
      const auto all = static_cast<double>(rounds * parts);
      SG_ASSIGN_OR_RETURN(const Signature trace,
                          NeighborGraphSignature({values, points.dim}, options,
                                                 context.Stage(done / all, (done + 1) / all)));
      traces.col(static_cast<Eigen::Index>(part)) =
          Eigen::Map<const Eigen::ArrayXd>(trace.values.data(), variances.size());
    }
    variances += (traces.colwise() - traces.rowwise().mean()).square().rowwise().sum();
  }
  variances /= static_cast<double>(rounds * (parts - 1) * parts);
  const Eigen::ArrayXd errors = variances.sqrt();
  return std::vector<double>(errors.begin(), errors.end());
}

}  // namespace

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

  const bool resamples = options.resamples && options.signature.descriptor == Descriptor::kHeat &&
                         options.signature.normalization == Normalization::kEmpty;
  SG_ASSIGN_OR_RETURN(
      Signature signature,
      NeighborGraphSignature({values, dim}, options, context.Stage(0, resamples ? 0.7 : 1)));
  if (resamples) {
    SG_ASSIGN_OR_RETURN(signature.sampling_errors,
                        SamplingErrors({values, dim}, options, context.Stage(0.7, 1)));
  }
  return signature;
}

uint64_t PointSignatureMemory(uint64_t points, uint64_t dim, const ImdOptions& options) {
  const uint64_t edges = points * options.neighbors;
  return 9 * (points + 32) * dim + 300 * points + 32 * edges +
         SignatureMemory(points, 2 * edges, options.signature);
}

}  // namespace snapgraph
