#include "algorithms/spectral/spectrum.h"

#include <algorithm>
#include <cmath>

namespace snapgraph {
namespace {

Estimate Trace(const Spectrum& spectrum, const SpectralFunction& function) {
  Estimate estimate = spectrum.sampled ? spectrum.sampled->Trace(function) : Estimate();
  long double sum = 0;
  for (const double eigenvalue : spectrum.known) sum += function(eigenvalue);
  estimate.value += static_cast<double>(sum) + static_cast<double>(spectrum.zeroes) * function(0);
  return estimate;
}

Estimate EstradaIndex(const Spectrum& spectrum) {
  double least = spectrum.known.empty() ? 0 : std::max(std::ranges::max(spectrum.known), 0.0);
  double most = least;
  if (spectrum.sampled) {
    least = std::max(least, spectrum.sampled->least_top());
    most = std::max(most, spectrum.sampled->most_top());
  }
  const auto [sum, sampling, bias] = Trace(spectrum, SpectralFunction::Growth(most));
  if (std::hypot(sampling, bias) < sum / 2)
    return {most + std::log(sum), sampling / sum, bias / sum};
  // With large weights, the doubt about the top eigenvalue outweighs all the others. There are at
  // most 2^32 of those.
  most += 32 * std::log(2);
  return {.value = (least + most) / 2, .bias = (most - least) / 4};
}

}  // namespace

absl::StatusOr<std::vector<Estimate>> Spectrum::Evaluate(const SignatureOptions& options,
                                                         const WorkContext& context) const {
  if (options.descriptor == Descriptor::kEstrada) return std::vector{EstradaIndex(*this)};
  if (options.descriptor == Descriptor::kEntropy) {
    return std::vector{trace > 0 ? Trace(*this, SpectralFunction::Entropy(trace)) : Estimate()};
  }
  const auto function =
      options.descriptor == Descriptor::kHeat ? SpectralFunction::Heat : SpectralFunction::Wave;
  std::vector<Estimate> estimates(options.times.size());
  // A small graph's values are not worth waking a thread for.
  const size_t run = !sampled && known.size() < 1000 ? estimates.size() : 1;
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(estimates.size() / run, [&](size_t part) {
    for (size_t i = part * run; i < (part + 1) * run; ++i)
      estimates[i] = Trace(*this, function(options.times[i]));
    return context.cancellation.Check();
  }));
  return estimates;
}

}  // namespace snapgraph
