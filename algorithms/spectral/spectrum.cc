#include "algorithms/spectral/spectrum.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "algorithms/learned/sgr/sgr.h"
#include "algorithms/spectral/exact/resampled_spectrum.h"
#include "algorithms/spectral/heat_sums.h"

namespace snapgraph {
namespace {

Estimate Trace(const Spectrum& spectrum, const SpectralFunction& function) {
  Estimate estimate = spectrum.sampled ? spectrum.sampled->Trace(function) : Estimate();
  long double sum = 0;
  for (const double eigenvalue : spectrum.known) sum += function(eigenvalue);
  estimate.value += static_cast<double>(sum) + static_cast<double>(spectrum.zeroes) * function(0);
  return estimate;
}

absl::StatusOr<std::vector<Estimate>> HeatTraces(const Spectrum& spectrum,
                                                 std::span<const double> times,
                                                 const WorkContext& context) {
  constexpr size_t kRun = 16384;  // Eigenvalues summed between checks for cancellation.
  std::vector<Estimate> estimates(times.size());
  if (spectrum.sampled) {
    SG_RETURN_IF_ERROR(context.pool.ParallelFor(times.size(), [&](size_t i) {
      estimates[i] = spectrum.sampled->Trace(SpectralFunction::Heat(times[i]));
      return context.cancellation.Check();
    }));
  }
  const std::vector<double>& known = spectrum.known;
  for (auto first = known.begin(); first != known.end();) {
    SG_RETURN_IF_ERROR(context.cancellation.Check());
    const auto end = std::ranges::next(first, kRun, known.end());
    const std::vector<double> sums = HeatSums({std::exchange(first, end), end}, times);
    for (size_t i = 0; i < times.size(); ++i) estimates[i].value += sums[i];
  }
  for (Estimate& estimate : estimates) estimate.value += static_cast<double>(spectrum.zeroes);
  return estimates;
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
  // With large weights, the top eigenvalue's error outweighs all other eigenvalues. There are at
  // most 2^32 of those.
  most += 32 * std::log(2);
  return {.value = (least + most) / 2, .bias = (most - least) / 4};
}

}  // namespace

absl::StatusOr<std::vector<Estimate>> Spectrum::Evaluate(const SignatureOptions& options,
                                                         const WorkContext& context) const {
  if (options.descriptor == Descriptor::kSpectrum) return ResampleSpectrum(*this);
  if (options.is_resampled()) return ApplySgr(options.descriptor, ResampleSpectrum(*this));
  if (options.descriptor == Descriptor::kEstrada) return std::vector{EstradaIndex(*this)};
  if (options.descriptor == Descriptor::kEntropy) {
    return std::vector{trace > 0 ? Trace(*this, SpectralFunction::Entropy(trace)) : Estimate()};
  }
  if (options.descriptor == Descriptor::kHeat) return HeatTraces(*this, options.times, context);
  std::vector<Estimate> estimates(options.times.size());
  // A small graph's values are not worth waking a thread for.
  const size_t run = !sampled && known.size() < 1000 ? estimates.size() : 1;
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(estimates.size() / run, [&](size_t part) {
    for (size_t i = part * run; i < (part + 1) * run; ++i)
      estimates[i] = Trace(*this, SpectralFunction::Wave(options.times[i]));
    return context.cancellation.Check();
  }));
  return estimates;
}

}  // namespace snapgraph
