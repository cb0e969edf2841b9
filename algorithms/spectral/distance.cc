#include "algorithms/spectral/distance.h"

#include <algorithm>
#include <cmath>

namespace snapgraph {
namespace {

double WeightAt(double t, Metric metric) {
  return t > 0 ? (metric == Metric::kImd ? 1e6 : 1) * std::exp(-2 * (t + 1 / t)) : 0;
}

}  // namespace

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
    const double weight = WeightAt(a.times[i], metric);
    distance.value = std::max(distance.value, weight * difference);
    most = std::max(most, weight * (difference + error));
    least = std::max(least, weight * (difference - error));
    distance.error = std::max(most - distance.value, distance.value - least);
  }
  return distance;
}

DistanceInterval SamplingInterval(const Signature& a, const Signature& b, Metric metric) {
  // More than 2, since the errors are themselves estimates and the distance looks at all times.
  constexpr double kDeviations = 2.5;
  DistanceInterval interval;
  for (size_t i = 0; i < a.values.size(); ++i) {
    const double difference = std::abs(a.values[i] - b.values[i]);
    const double margin = kDeviations * std::hypot(a.sampling_errors[i], b.sampling_errors[i]);
    const double least = std::max(difference - margin, 0.0);
    if (metric == Metric::kEuclidean) {
      interval = {std::hypot(interval.low, least), std::hypot(interval.high, difference + margin)};
    } else {
      const double weight = WeightAt(a.times[i], metric);
      interval = {std::max(interval.low, weight * least),
                  std::max(interval.high, weight * (difference + margin))};
    }
  }
  // The smallest times have almost no weight, and a stray one among them would only lift it off 0.
  if (interval.low < interval.high / 100) interval.low = 0;
  return interval;
}

}  // namespace snapgraph
