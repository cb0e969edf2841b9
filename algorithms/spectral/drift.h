#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_DRIFT_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_DRIFT_H_

#include <span>
#include <vector>

#include "algorithms/spectral/distance.h"

namespace snapgraph {

struct DriftStep {
  Distance distance;  // From the signature before.
  double from_first = 0;
  double anomaly = 0;  // Its modified z-score among the steps (Iglewicz and Hoaglin, 1993), or 0.
};

// A step for each signature but the first. They are in order of time.
absl::StatusOr<std::vector<DriftStep>> DriftSeries(std::span<const Signature> series,
                                                   Metric metric);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_DRIFT_H_
