#include "algorithms/pagerank/push_options.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/status.h"

namespace snapgraph {

absl::Status TooMuchWork(const PushMeter& meter) {
  return Error(absl::StatusCode::kResourceExhausted,
               "the push passed the server's --max-work of %d edge visits; raise epsilon or alpha",
               meter.max_visits);
}

absl::Status PushOptions::Validate() const {
  SG_RETURN_IF_ERROR(CheckRange("alpha", alpha, 1e-3, 1));
  return CheckRange("epsilon", epsilon, kLeastEpsilon, 1);
}

absl::Status ValidateSeedWeights(std::span<const double> weights) {
  for (const double weight : weights) {
    if (!std::isfinite(weight) || weight < 0) {
      return InvalidArgument("a seed's weight must be finite and at least 0, not %g", weight);
    }
  }
  if (std::ranges::none_of(weights, [](double weight) { return weight > 0; })) {
    return InvalidArgument("at least one seed must have a weight above 0");
  }
  return absl::OkStatus();
}

std::vector<Seed> NormalizeSeeds(std::span<const Seed> seeds) {
  // Every sum runs over ascending weights, so its rounding ignores the seeds' order and ids.
  std::vector<Seed> sorted(seeds.begin(), seeds.end());
  std::ranges::sort(sorted, {}, &Seed::weight);
  double total = 0;
  for (Seed& seed : sorted) {
    seed.weight /= sorted.back().weight;  // The total cannot overflow.
    total += seed.weight;
  }
  std::ranges::sort(sorted, {}, [](const Seed& seed) { return std::pair(seed.node, seed.weight); });

  std::vector<Seed> merged;
  for (const Seed& seed : sorted) {
    if (seed.weight == 0) continue;
    if (merged.empty() || merged.back().node != seed.node) merged.push_back({seed.node, 0});
    merged.back().weight += seed.weight;
  }
  for (Seed& seed : merged) seed.weight /= total;
  return merged;
}

}  // namespace snapgraph
