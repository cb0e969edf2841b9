#include "algorithms/spectral/signature_options.h"

#include <cmath>
#include <numbers>

namespace snapgraph {

std::vector<double> DefaultTimes(Descriptor descriptor) {
  constexpr int kCount = 250;
  if (descriptor == Descriptor::kHeat) return LogSpaced(-2, 2, kCount);
  std::vector<double> times(kCount);
  for (int i = 0; i < kCount; ++i) times[i] = 2 * std::numbers::pi * i / (kCount - 1);
  return times;
}

std::vector<double> LogSpaced(double first, double last, int count) {
  std::vector<double> values(count);
  for (int i = 0; i < count; ++i)
    values[i] = std::pow(10.0, first + (last - first) * i / (count - 1));
  return values;
}

size_t SignatureOptions::value_count() const {
  if (is_resampled()) return descriptor == Descriptor::kSpectrum ? kSpectrumPoints : kSgrOutputs;
  return has_times() ? times.size() : 1;
}

absl::StatusOr<SignatureOptions> SignatureOptions::Resolve() const {
  SG_RETURN_IF_ERROR(CheckRange("probes", slaq.probes, 16, kMaxProbes));
  SG_RETURN_IF_ERROR(CheckRange("steps", slaq.steps, 2, kMaxSteps));
  SG_RETURN_IF_ERROR(CheckRange("tolerance", slaq.tolerance.value_or(1), 1e-8, 1));
  SG_RETURN_IF_ERROR(CheckRange("ends", ends, 1, 1000));
  SG_RETURN_IF_ERROR(CheckRange("the number of times", times.size(), 0, 4096));
  for (const double time : times) SG_RETURN_IF_ERROR(CheckRange("a time", time, 0, 1e6));
  if (!has_times() && (!times.empty() || normalization == Normalization::kComplete)) {
    return InvalidArgument("only the heat and wave descriptors take times and a normalization");
  }
  const bool finger = method == SpectralMethod::kFinger || method == SpectralMethod::kFingerDegree;
  if (finger && descriptor != Descriptor::kEntropy)
    return InvalidArgument(
        "FINGER is a method for entropy only; choose that descriptor, or another method");
  if (descriptor == Descriptor::kEstrada &&
      (method == SpectralMethod::kTaylor || (matrix && IsLaplacian(*matrix)))) {
    return InvalidArgument(
        "the Estrada index is of the adjacency matrix, and takes neither a Laplacian nor the "
        "Taylor method");
  }
  if (is_resampled() &&
      (method == SpectralMethod::kTaylor || slaq.tolerance ||
       matrix.value_or(Matrix::kNormalizedLaplacian) != Matrix::kNormalizedLaplacian)) {
    return InvalidArgument(
        "the spectrum and SGR are of the normalized Laplacian, and take neither a tolerance nor "
        "the Taylor method");
  }
  const bool samples = method == SpectralMethod::kAuto || method == SpectralMethod::kSlaq;
  if (slaq.tolerance && !samples && method != SpectralMethod::kExact) {
    return InvalidArgument("this method cannot aim at a tolerance; use auto or slaq");
  }

  SignatureOptions resolved = *this;
  resolved.matrix =
      descriptor == Descriptor::kEstrada
          ? Matrix::kAdjacency
          : matrix.value_or(descriptor == Descriptor::kEntropy ? Matrix::kLaplacian
                                                               : Matrix::kNormalizedLaplacian);
  if (has_times() && times.empty()) resolved.times = DefaultTimes(descriptor);
  if (!has_times()) resolved.normalization = Normalization::kNone;
  if (!samples) resolved.slaq = {};
  if (method != SpectralMethod::kLinear) resolved.ends = SignatureOptions().ends;
  return resolved;
}

}  // namespace snapgraph
