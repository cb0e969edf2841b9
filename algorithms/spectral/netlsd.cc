#include "algorithms/spectral/netlsd.h"

#include <cmath>

#include "algorithms/spectral/exact_spectrum.h"

namespace snapgraph {
namespace {

std::vector<double> HeatTimes() {
  constexpr int kCount = 250;
  std::vector<double> times(kCount);
  for (int i = 0; i < kCount; ++i) times[i] = std::pow(10.0, -2 + 4.0 * i / (kCount - 1));
  return times;
}

bool ExactIsCheap(const Components& components) {
  // In units of the dense solver's work, in which one eigenvalue's 250 exponentials cost this much.
  constexpr double kCostPerEigenvalue = 10000;
  constexpr double kBudget = 1100.0 * 1100 * 1100;
  double cost = 0;
  for (size_t i = 0; i < components.size(); ++i) {
    const auto n = static_cast<double>(components[i].size());
    cost += n * (n * n + kCostPerEigenvalue);
  }
  return cost <= kBudget;
}

absl::StatusOr<Estimates> ExactHeatTrace(const CsrGraph& graph, const Components& components,
                                         std::span<const double> times, WorkerPool& pool,
                                         const Cancellation& cancellation) {
  SG_ASSIGN_OR_RETURN(const std::vector<double> spectrum,
                      NonzeroSpectrum(graph, components, cancellation));
  Estimates trace{std::vector<double>(times.size()), std::vector<double>(times.size())};
  SG_RETURN_IF_ERROR(pool.ParallelFor(times.size(), [&](size_t i) {
    double sum = 0;
    for (const double eigenvalue : spectrum) sum += std::exp(-times[i] * eigenvalue);
    trace.values[i] = sum + static_cast<double>(components.size() + components.lone_nodes);
    return cancellation.Check();
  }));
  return trace;
}

double Normalizer(Normalization normalization, double nodes, double t) {
  switch (normalization) {
    case Normalization::kEmpty:
      return nodes;
    case Normalization::kComplete:
      return 1 + (nodes - 1) * std::exp(-t);
    case Normalization::kNone:
      break;
  }
  return 1;
}

}  // namespace

absl::StatusOr<Signature> HeatSignature(const CsrGraph& graph, const SignatureOptions& options,
                                        WorkerPool& pool, const Cancellation& cancellation) {
  if (graph.node_count() == 0) {
    return absl::FailedPreconditionError(
        "a graph without nodes has no signature; import some edges first");
  }
  SG_ASSIGN_OR_RETURN(const Components components, FindComponents(graph, cancellation));
  Signature signature{.method = options.method, .times = HeatTimes(), .trace = {}};
  if (signature.method == SpectralMethod::kAuto) {
    signature.method = ExactIsCheap(components) ? SpectralMethod::kExact : SpectralMethod::kSlaq;
  }
  SG_ASSIGN_OR_RETURN(
      signature.trace,
      signature.method == SpectralMethod::kExact
          ? ExactHeatTrace(graph, components, signature.times, pool, cancellation)
          : SlaqHeatTrace(graph, components, signature.times, options.slaq, pool, cancellation));
  for (size_t i = 0; i < signature.times.size(); ++i) {
    const double divisor = Normalizer(options.normalization,
                                      static_cast<double>(graph.node_count()), signature.times[i]);
    signature.trace.values[i] /= divisor;
    signature.trace.errors[i] /= divisor;
  }
  return signature;
}

Distance SignatureDistance(const Signature& a, const Signature& b) {
  Distance squared;
  for (size_t i = 0; i < a.times.size(); ++i) {
    squared.value += std::pow(a.trace.values[i] - b.trace.values[i], 2);
    squared.error += std::pow(a.trace.errors[i] + b.trace.errors[i], 2);
  }
  return {std::sqrt(squared.value), std::sqrt(squared.error)};
}

}  // namespace snapgraph
