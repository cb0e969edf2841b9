#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_DISTANCE_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_DISTANCE_H_

#include "algorithms/spectral/signature.h"

namespace snapgraph {

enum class Metric {
  kEuclidean,
  // For heat traces: the largest exp(-2 (t + 1/t)) |difference|, which bounds the spectral
  // Gromov-Wasserstein distance from below (Memoli, 2011).
  kGromovWasserstein,
  kImd,  // A million times that.
};

struct Distance {
  double value = 0;
  double error =
      0;  // The most that it moves if every value of both signatures is off by its error.
};

absl::Status CheckMetric(Metric metric, Descriptor descriptor);

// INVALID_ARGUMENT unless the two have the same descriptor and times, and the metric suits them.
absl::StatusOr<Distance> SignatureDistance(const Signature& a, const Signature& b, Metric metric);

struct DistanceInterval {
  double low = 0;
  double high = 0;
};

// Where the distance between the two distributions' mean signatures lies, about 95% of the time.
// Both must have sampling errors, and SignatureDistance() must take them.
DistanceInterval SamplingInterval(const Signature& a, const Signature& b, Metric metric);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_DISTANCE_H_
