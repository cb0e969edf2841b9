#include "algorithms/spectral/signature.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "algorithms/spectral/exact/exact_spectrum.h"
#include "algorithms/spectral/exact/interpolated_spectrum.h"
#include "algorithms/spectral/expansions.h"
#include "algorithms/spectral/slaq/streamed_spectrum.h"
#include "algorithms/spectral/split.h"

namespace snapgraph {
namespace {

using Estimates = std::vector<Estimate>;

// Raises the probes or the steps towards the tolerance. Returns false if that is met, or cannot be.
bool PlanMore(const Estimates& estimates, const SignatureOptions& options, size_t nodes,
              Signature& signature) {
  uint64_t& probes = signature.probes;
  uint64_t& steps = signature.steps;
  double error = 0;  // The worst of each, as a share of what is allowed.
  double sampling = 0;
  double bias = 0;
  for (const Estimate& estimate : estimates) {
    const double size =
        options.descriptor == Descriptor::kWave ? static_cast<double>(nodes) : estimate.value;
    const double allowed = std::max(*options.slaq.tolerance * size, 1e-300);
    error = std::max(error, estimate.error() / allowed);
    sampling = std::max(sampling, estimate.sampling / allowed);
    bias = std::max(bias, estimate.bias / allowed);
  }
  signature.missed_tolerance = error > 1;
  if (error <= 1) return false;
  if (bias > 0.5 && steps < kMaxSteps) {
    steps = std::min<size_t>(2 * steps, kMaxSteps);
    return true;
  }
  if (probes == kMaxProbes || sampling < bias / 2) return false;
  const double growth = std::clamp(1.1 * sampling * sampling / std::max(1 - bias * bias, 0.1), 1.1,
                                   double{kMaxProbes});
  probes = std::min<size_t>(
      16 * static_cast<size_t>(std::ceil(growth * static_cast<double>(probes) / 16)), kMaxProbes);
  return true;
}

// Samples the components that are not solved, and records the probes and steps in `signature`.
absl::StatusOr<Estimates> SampleAndEvaluate(Spectrum spectrum, const SignatureOptions& options,
                                            size_t nodes, Signature& signature,
                                            SharedProbes* shared, const WorkContext& context) {
  if (options.method == SpectralMethod::kAuto)
    signature.method = spectrum.sampled ? SpectralMethod::kSlaq : SpectralMethod::kExact;
  if (!spectrum.sampled) return spectrum.Evaluate(options, context);
  signature.sampled_nodes = spectrum.sampled->rows();
  signature.probes = options.slaq.tolerance ? 32 : options.slaq.probes;
  signature.steps = options.slaq.steps;
  if (shared != nullptr && shared->count > 0) {
    SG_ASSIGN_OR_RETURN(shared->results, spectrum.sampled->RunProbes(shared->first, shared->count,
                                                                     signature.steps, context));
    return Estimates();
  }
  if (shared != nullptr) {
    SG_RETURN_IF_ERROR(spectrum.sampled->Adopt(shared->results, signature.steps, context));
    return spectrum.Evaluate(options, context);
  }
  // The number of rounds is not known ahead, so each gets half of the remaining progress.
  for (double left = 1;; left /= 2) {
    SG_RETURN_IF_ERROR(spectrum.sampled->Sample(
        signature.probes, signature.steps,
        context.Stage(1 - left, options.slaq.tolerance ? 1 - left / 2 : 1)));
    SG_ASSIGN_OR_RETURN(Estimates estimates, spectrum.Evaluate(options, context));
    if (!options.slaq.tolerance || !PlanMore(estimates, options, nodes, signature))
      return estimates;
  }
}

// Computes a descriptor's values from a graph in memory, by any method.
struct Describer {
  absl::StatusOr<Estimates> Run(const WorkContext& context) const {
    const size_t nodes = graph.node_count();
    switch (options.method) {
      case SpectralMethod::kTaylor:
        return TaylorExpansion(options, SumUp(graph, *options.matrix), nodes);
      case SpectralMethod::kFinger:
      case SpectralMethod::kFingerDegree: {
        const MatrixTotals totals = SumUp(graph, *options.matrix);
        SG_ASSIGN_OR_RETURN(const double top, options.method == SpectralMethod::kFinger
                                                  ? TopEigenvalue(context)
                                                  : totals.radius);
        return Estimates{Finger(totals, top, nodes)};
      }
      case SpectralMethod::kLinear:
        return Interpolate(context);
      default:
        return SolveAndSample(options.method, context);
    }
  }

  absl::StatusOr<Estimates> SolveAndSample(SpectralMethod method,
                                           const WorkContext& context) const {
    // By default, 960 products for the probes and 40 for the moments are the published 1,000.
    const auto products = static_cast<double>(options.slaq.probes * options.slaq.steps) / 24;
    const ComponentSplit split = SplitComponents(method, components);
    const double share = split.sampled.empty() ? 1 : 0.2;
    SG_ASSIGN_OR_RETURN(
        Spectrum spectrum,
        SplitSpectrum(graph, components, split, options,
                      options.slaq.tolerance ? 10 * products : products, context.Stage(0, share)));
    return SampleAndEvaluate(std::move(spectrum), options, graph.node_count(), signature, shared,
                             context.Stage(share, 1));
  }

  absl::StatusOr<double> TopEigenvalue(const WorkContext& context) const {
    SG_ASSIGN_OR_RETURN(
        Spectrum spectrum,
        SplitSpectrum(graph, components, SplitComponents(SpectralMethod::kAuto, components),
                      options, 0, context.Stage(0, 0.2)));
    double top = spectrum.known.empty() ? 0 : std::ranges::max(spectrum.known);
    if (spectrum.sampled) {
      SG_RETURN_IF_ERROR(spectrum.sampled->Sample(16, 40, context.Stage(0.2, 1)));
      top = std::max(top, spectrum.sampled->most_top());
    }
    return top;
  }

  // Interpolation has no useful error bound, so report its distance from the default method.
  absl::StatusOr<Estimates> Interpolate(const WorkContext& context) const {
    Spectrum spectrum = PlainSpectrum(graph, components, options);
    spectrum.known.resize(spectrum.known.size() + std::exchange(spectrum.zeroes, 0));
    SG_ASSIGN_OR_RETURN(spectrum.known, InterpolatedSpectrum(graph, *options.matrix, components,
                                                             std::move(spectrum.known),
                                                             options.ends, context.Stage(0, 0.9)));
    SG_ASSIGN_OR_RETURN(Estimates estimates, spectrum.Evaluate(options, context));
    if (graph.node_count() <= 2 * static_cast<size_t>(options.ends)) return estimates;
    SG_ASSIGN_OR_RETURN(const Estimates better,
                        SolveAndSample(SpectralMethod::kAuto, context.Stage(0.9, 1)));
    for (size_t i = 0; i < estimates.size(); ++i)
      estimates[i].bias = std::abs(estimates[i].value - better[i].value) + better[i].error();
    return estimates;
  }

  const CsrGraph& graph;
  const Components& components;
  const SignatureOptions& options;
  Signature& signature;
  SharedProbes* shared;
};

absl::StatusOr<std::vector<double>> Normalizers(const SignatureOptions& options, double nodes) {
  std::vector<double> divisors(options.value_count(),
                               options.normalization == Normalization::kEmpty ? nodes : 1);
  if (options.normalization != Normalization::kComplete) return divisors;
  // NetLSD rounds the complete graph's normalized eigenvalue, n / (n - 1), to 1.
  const double eigenvalue = options.matrix == Matrix::kLaplacian ? nodes : 1;
  for (size_t i = 0; i < divisors.size(); ++i) {
    const double t = options.times[i];
    const bool heat = options.descriptor == Descriptor::kHeat;
    divisors[i] = 1 + (nodes - 1) * (heat ? std::exp(-t * eigenvalue) : std::cos(t * eigenvalue));
    if (heat || std::abs(divisors[i]) > 1e-9 * nodes) continue;
    return Error(absl::StatusCode::kFailedPrecondition,
                 "the complete graph's wave trace vanishes at t = %g; choose other times, or "
                 "another normalization",
                 t);
  }
  return divisors;
}

absl::StatusOr<Signature> MakeSignature(
    size_t nodes, const SignatureOptions& options,
    absl::FunctionRef<absl::StatusOr<Estimates>(Signature&)> estimate) {
  if (nodes == 0) {
    return absl::FailedPreconditionError(
        "a graph without nodes has no signature; add some edges first");
  }
  SG_ASSIGN_OR_RETURN(const std::vector<double> divisors,
                      Normalizers(options, static_cast<double>(nodes)));
  Signature signature{
      .descriptor = options.descriptor, .method = options.method, .times = options.times};
  SG_ASSIGN_OR_RETURN(const Estimates estimates, estimate(signature));
  signature.values.resize(estimates.size());
  signature.errors.resize(estimates.size());
  for (size_t i = 0; i < estimates.size(); ++i) {
    signature.values[i] = estimates[i].value / divisors[i];
    signature.errors[i] = estimates[i].error() / std::abs(divisors[i]);
  }
  return signature;
}

uint64_t DenseMemory(uint64_t nodes, uint64_t largest) {
  return 4 * std::min(nodes, largest) * (std::min(nodes, largest) + 16);
}

uint64_t QuadratureMemory(const SlaqOptions& options) {
  return 256 * (options.tolerance ? kMaxProbes * kMaxSteps : options.probes * options.steps);
}

}  // namespace

absl::Status SharedProbes::Validate(const SignatureOptions& options) const {
  if (!CanStream(options) || options.slaq.tolerance)
    return InvalidArgument("only SLaQ's probes can be shared, and not with a tolerance");
  const auto probes = static_cast<size_t>(options.slaq.probes);
  if (count > 0) {
    if (first % 16 == 0 && count <= 1024 && first + count <= probes && results.empty())
      return absl::OkStatus();
    return InvalidArgument(
        "a share is up to 1,024 of the %d probes, from a multiple of 16, and comes without results",
        probes);
  }
  const auto is_sane = [](double number) { return std::abs(number) <= 1e30; };
  const auto is_sound = [&](const Recurrence& probe) {
    return probe.squared_norm >= 0 && is_sane(probe.squared_norm) &&
           std::ssize(probe.diagonal) <= options.slaq.steps &&
           probe.off_diagonal.size() == probe.diagonal.size() &&
           std::ranges::all_of(probe.diagonal, is_sane) &&
           std::ranges::all_of(probe.off_diagonal, is_sane);
  };
  if (results.size() == probes && std::ranges::all_of(results, is_sound)) return absl::OkStatus();
  return InvalidArgument("send the results of all %d probes, as they were received", probes);
}

absl::StatusOr<Signature> ComputeSignature(const CsrGraph& graph, const SignatureOptions& options,
                                           const WorkContext& context, SharedProbes* shared) {
  return MakeSignature(
      graph.node_count(), options, [&](Signature& signature) -> absl::StatusOr<Estimates> {
        SG_ASSIGN_OR_RETURN(const Components components,
                            FindComponents(graph, context.cancellation));
        return Describer{graph, components, options, signature, shared}.Run(context);
      });
}

bool CanStream(const SignatureOptions& options) {
  return options.method == SpectralMethod::kAuto || options.method == SpectralMethod::kSlaq;
}

absl::StatusOr<Signature> ComputeSignature(const RowSource& source, const SignatureOptions& options,
                                           const WorkContext& context, SharedProbes* shared,
                                           uint64_t spare_bytes) {
  const size_t nodes = source.node_count();
  return MakeSignature(nodes, options, [&](Signature& signature) -> absl::StatusOr<Estimates> {
    SG_ASSIGN_OR_RETURN(Spectrum spectrum,
                        StreamedSpectrum(source, options, spare_bytes, context.Stage(0, 0.05)));
    return SampleAndEvaluate(std::move(spectrum), options, nodes, signature, shared,
                             context.Stage(0.05, 1));
  });
}

uint64_t SignatureMemory(uint64_t nodes, uint64_t arcs, const SignatureOptions& options) {
  const auto dense = [&](uint64_t largest) { return DenseMemory(nodes, largest); };
  const uint64_t graph = 64 * nodes + 8 * arcs + 64 * options.times.size();
  const uint64_t sampling = 200 * nodes + 8 * arcs + QuadratureMemory(options.slaq);
  const auto ends = static_cast<uint64_t>(options.ends);
  switch (options.method) {
    case SpectralMethod::kTaylor:
    case SpectralMethod::kFingerDegree:
      return graph;
    case SpectralMethod::kExact:
      return graph + dense(kMaxExactComponent);
    case SpectralMethod::kLinear:
      return graph + sampling + dense(std::max<uint64_t>(10 * ends, kDenseEnds)) +
             56 * std::max<uint64_t>(ends, 30) * nodes;
    default:
      return graph + sampling + dense(kCheapComponent);
  }
}

uint64_t StreamedSignatureMemory(uint64_t nodes, uint64_t arcs, const SignatureOptions& options,
                                 size_t threads) {
  // Each sampled component takes 128 bytes, and only kSlaq samples components of two nodes.
  const uint64_t per_node = options.method == SpectralMethod::kSlaq ? 232 : 176;
  const uint64_t stripes = 40 * std::min(nodes + arcs, threads * kStreamedStripeWork);
  return per_node * nodes + stripes + 64 * options.times.size() + QuadratureMemory(options.slaq) +
         DenseMemory(nodes, kCheapComponent);
}

}  // namespace snapgraph
