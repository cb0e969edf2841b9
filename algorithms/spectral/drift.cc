#include "algorithms/spectral/drift.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace snapgraph {
namespace {

double MedianOf(std::vector<double> values) {
  std::ranges::sort(values);
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

void ScoreAnomalies(std::vector<DriftStep>& steps) {
  std::vector<double> values(steps.size());
  std::ranges::transform(steps, values.begin(),
                         [](const DriftStep& step) { return step.distance.value; });
  const double median = MedianOf(values);
  for (double& value : values) value = std::abs(value - median);
  // These factors make either deviation the standard one of normal steps.
  double spread = 1.4826 * MedianOf(values);
  if (median == 0)
    spread =
        1.2533 * std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
  for (DriftStep& step : steps) {
    // Among nearly equal steps, neither a slightly longer one nor mere noise is an anomaly.
    const double unit = std::max({spread, median / 4, step.distance.error});
    if (step.distance.value > median) step.anomaly = (step.distance.value - median) / unit;
  }
}

}  // namespace

absl::StatusOr<std::vector<DriftStep>> DriftSeries(std::span<const Signature> series,
                                                   Metric metric) {
  std::vector<DriftStep> steps;
  for (size_t i = 1; i < series.size(); ++i) {
    SG_ASSIGN_OR_RETURN(const Distance step, SignatureDistance(series[i - 1], series[i], metric));
    SG_ASSIGN_OR_RETURN(const Distance whole, SignatureDistance(series[0], series[i], metric));
    steps.push_back({step, whole.value});
  }
  if (!steps.empty()) ScoreAnomalies(steps);
  return steps;
}

}  // namespace snapgraph
