#include "algorithms/spectral/distance.h"

#include <algorithm>
#include <cmath>

namespace snapgraph {

absl::Status CheckMetric(Metric metric, Descriptor descriptor) {
  if (metric == Metric::kEuclidean || descriptor == Descriptor::kHeat) return absl::OkStatus();
  return InvalidArgument("only heat signatures have this metric; use the Euclidean one");
}

absl::StatusOr<Distance> SignatureDistance(const Signature& a, const Signature& b, Metric metric) {
  SG_RETURN_IF_ERROR(CheckMetric(metric, a.descriptor));
  const auto near = [](double s, double t) { return std::abs(s - t) <= 1e-12 * s; };
  if (a.descriptor != b.descriptor || !std::ranges::equal(a.times, b.times, near)) {
    return InvalidArgument(
        "the signatures differ in their descriptor or times; make both with the same options");
  }
  Distance distance;
  double most = 0;
  double least = 0;
  for (size_t i = 0; i < a.values.size(); ++i) {
    const double difference = std::abs(a.values[i] - b.values[i]);
    const double error = a.errors[i] + b.errors[i];
    if (metric == Metric::kEuclidean) {
      distance = {std::hypot(distance.value, difference), std::hypot(distance.error, error)};
      continue;
    }
    const double t = a.times[i];
    const double weight =
        t > 0 ? (metric == Metric::kImd ? 1e6 : 1) * std::exp(-2 * (t + 1 / t)) : 0;
    distance.value = std::max(distance.value, weight * difference);
    most = std::max(most, weight * (difference + error));
    least = std::max(least, weight * (difference - error));
    distance.error = std::max(most - distance.value, distance.value - least);
  }
  return distance;
}

}  // namespace snapgraph
