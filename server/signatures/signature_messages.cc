#include "server/signatures/signature_messages.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "server/api/messages.h"

namespace snapgraph::handlers {
namespace {

// Each lists what an enum's numbers stand for.
constexpr std::array kDescriptors = {
    Descriptor::kHeat,      Descriptor::kHeat,     Descriptor::kWave,
    Descriptor::kEntropy,   Descriptor::kEstrada,  Descriptor::kSpectrum,
    Descriptor::kSgrGlobal, Descriptor::kSgrLocal, Descriptor::kSgrJoint};
constexpr std::array kMethods = {SpectralMethod::kAuto,        SpectralMethod::kExact,
                                 SpectralMethod::kSlaq,        SpectralMethod::kTaylor,
                                 SpectralMethod::kLinear,      SpectralMethod::kFinger,
                                 SpectralMethod::kFingerDegree};
constexpr std::array kNormalizations = {Normalization::kEmpty, Normalization::kEmpty,
                                        Normalization::kComplete, Normalization::kNone};
constexpr std::array<std::optional<Matrix>, 3> kLaplacians = {
    std::nullopt, Matrix::kNormalizedLaplacian, Matrix::kLaplacian};
constexpr std::array kMetrics = {Metric::kEuclidean, Metric::kEuclidean, Metric::kGromovWasserstein,
                                 Metric::kImd};

// Never the unspecified one.
template <class Enum, class T, size_t kSize>
Enum NumberOf(T meaning, const std::array<T, kSize>& meanings) {
  return static_cast<Enum>(std::find(meanings.begin() + 1, meanings.end(), meaning) -
                           meanings.begin());
}

}  // namespace

absl::StatusOr<SignatureOptions> ConvertOptions(const v1::SignatureOptions& message) {
  SignatureOptions options{.times = {message.times().begin(), message.times().end()}};
  SG_ASSIGN_OR_RETURN(options.descriptor,
                      ConvertEnum("descriptor_type", message.descriptor_type(), kDescriptors));
  SG_ASSIGN_OR_RETURN(options.method, ConvertEnum("method", message.method(), kMethods));
  SG_ASSIGN_OR_RETURN(options.normalization,
                      ConvertEnum("normalization", message.normalization(), kNormalizations));
  SG_ASSIGN_OR_RETURN(options.matrix, ConvertEnum("laplacian", message.laplacian(), kLaplacians));
  if (message.has_probes() && message.has_tolerance())
    return InvalidArgument("give probes or a tolerance, not both");
  if (message.has_probes()) options.slaq.probes = message.probes();
  if (message.has_steps()) options.slaq.steps = message.steps();
  if (message.has_tolerance()) options.slaq.tolerance = message.tolerance();
  if (message.has_ends()) options.ends = message.ends();
  options.slaq.seed = message.seed();
  return options;
}

absl::StatusOr<Metric> ConvertMetric(v1::Metric metric, Descriptor descriptor) {
  SG_ASSIGN_OR_RETURN(const Metric converted, ConvertEnum("metric", metric, kMetrics));
  SG_RETURN_IF_ERROR(CheckMetric(converted, descriptor));
  return converted;
}

absl::StatusOr<Signature> ConvertSignature(const v1::Signature& message) {
  SG_RETURN_IF_ERROR(
      CheckRange("the number of a signature's values", message.values_size(), 1, 4096));
  Signature signature{.times = {message.times().begin(), message.times().end()},
                      .values = {message.values().begin(), message.values().end()},
                      .errors = {message.errors().begin(), message.errors().end()}};
  SG_ASSIGN_OR_RETURN(signature.descriptor,
                      ConvertEnum("descriptor_type", message.descriptor_type(), kDescriptors));
  if (signature.errors.empty()) signature.errors.resize(signature.values.size());
  const SignatureOptions options{.descriptor = signature.descriptor, .times = signature.times};
  if (signature.values.size() != options.value_count() ||
      signature.errors.size() != signature.values.size()) {
    return InvalidArgument(
        "a signature has %d times, %d values and %d errors; send it as it was received",
        message.times_size(), message.values_size(), message.errors_size());
  }
  for (const double time : signature.times) SG_RETURN_IF_ERROR(CheckRange("a time", time, 0, 1e6));
  for (const double value : signature.values)
    SG_RETURN_IF_ERROR(CheckRange("a value", value, -1e200, 1e200));
  for (const double error : signature.errors)
    SG_RETURN_IF_ERROR(CheckRange("an error", error, 0, 1e200));
  signature.sampling_errors = {message.sampling_errors().begin(), message.sampling_errors().end()};
  if (!signature.sampling_errors.empty() &&
      signature.sampling_errors.size() != signature.values.size())
    return InvalidArgument("a signature has a sampling error for each value, or none");
  for (const double error : signature.sampling_errors)
    SG_RETURN_IF_ERROR(CheckRange("a sampling error", error, 0, 1e200));
  return signature;
}

void FillSignature(const Signature& signature, v1::Signature& message) {
  message.set_descriptor_type(NumberOf<v1::DescriptorType>(signature.descriptor, kDescriptors));
  message.set_method(NumberOf<v1::Method>(signature.method, kMethods));
  message.mutable_times()->Add(signature.times.begin(), signature.times.end());
  message.mutable_values()->Add(signature.values.begin(), signature.values.end());
  message.mutable_errors()->Add(signature.errors.begin(), signature.errors.end());
  message.mutable_sampling_errors()->Add(signature.sampling_errors.begin(),
                                         signature.sampling_errors.end());
  message.set_sampled_nodes(signature.sampled_nodes);
  message.set_probes(signature.probes);
  message.set_steps(signature.steps);
  message.set_missed_tolerance(signature.missed_tolerance);
}

void FillSignature(const DatedSignature& dated, v1::Signature& message) {
  FillSignature(dated.signature, message);
  message.set_revision(dated.revision);
  message.set_cached(dated.kept);
  FillTime(dated.time, *message.mutable_create_time());
}

std::optional<SharedProbes> ConvertSharedProbes(const v1::DescribeGraphRequest& request) {
  if (request.probe_count() == 0 && request.probe_results().empty()) return std::nullopt;
  SharedProbes shared{request.first_probe(), request.probe_count()};
  for (const v1::Probe& probe : request.probe_results()) {
    shared.results.push_back({probe.squared_norm(),
                              {probe.diagonal().begin(), probe.diagonal().end()},
                              {probe.off_diagonal().begin(), probe.off_diagonal().end()}});
  }
  return shared;
}

void FillProbes(const std::vector<Recurrence>& probes, v1::Signature& message) {
  for (const Recurrence& probe : probes) {
    v1::Probe& result = *message.add_probe_results();
    result.set_squared_norm(probe.squared_norm);
    result.mutable_diagonal()->Assign(probe.diagonal.begin(), probe.diagonal.end());
    result.mutable_off_diagonal()->Assign(probe.off_diagonal.begin(), probe.off_diagonal.end());
  }
}

void FillStep(const DriftStep& step, v1::DriftStep& message) {
  message.set_distance(step.distance.value);
  message.set_error(step.distance.error);
  message.set_from_first(step.from_first);
  message.set_anomaly(step.anomaly);
}

void FillDistance(const Comparison& comparison, v1::GraphDistance& message) {
  message.set_graph(comparison.graph);
  message.set_revision(comparison.revision);
  FillTime(comparison.time, *message.mutable_create_time());
  message.set_distance(comparison.distance.value);
  message.set_error(comparison.distance.error);
}

}  // namespace snapgraph::handlers
