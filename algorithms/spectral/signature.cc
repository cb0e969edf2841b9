#include "algorithms/spectral/signature.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "algorithms/spectral/exact_spectrum.h"
#include "algorithms/spectral/expansions.h"
#include "algorithms/spectral/interpolated_spectrum.h"
#include "algorithms/spectral/spectrum.h"

namespace snapgraph {
namespace {

using Estimates = std::vector<Estimate>;

// About a tenth of a second.
constexpr size_t kCheapComponent = 1100;

// The size up to which `method` solves components exactly.
size_t LargestExact(SpectralMethod method, const Components& components) {
  if (method != SpectralMethod::kAuto)
    return method == SpectralMethod::kExact ? components.order.size() : 0;
  std::map<size_t, size_t> counts;
  for (size_t i = 0; i < components.size(); ++i) ++counts[components[i].size()];
  // Up to here, solving a node costs no more than sampling it. The budget is for those beyond.
  size_t largest = 16;
  double cost = 0;
  for (const auto& [size, count] : counts) {
    if (size <= largest) continue;
    constexpr double kPerEigenvalue = 10000;  // For its 250 exponentials, in the solver's units.
    cost += static_cast<double>(count * size) * (std::pow(size, 2) + kPerEigenvalue);
    if (cost > kCheapComponent * (std::pow(kCheapComponent, 2) + kPerEigenvalue)) break;
    largest = size;
  }
  return largest;
}

// One graph's way from its edges to a descriptor's values, by any method.
class Describer {
 public:
  Describer(const CsrGraph& graph, const Components& components, const SignatureOptions& options,
            Signature& signature)
      : graph_(graph),
        components_(components),
        options_(options),
        matrix_(*options.matrix),
        signature_(signature) {}

  absl::StatusOr<Estimates> Run(const WorkContext& context) {
    const size_t nodes = graph_.node_count();
    switch (options_.method) {
      case SpectralMethod::kTaylor:
        return TaylorExpansion(options_, SumUp(graph_, matrix_), nodes);
      case SpectralMethod::kFinger:
      case SpectralMethod::kFingerDegree: {
        const MatrixTotals totals = SumUp(graph_, matrix_);
        SG_ASSIGN_OR_RETURN(const double top, options_.method == SpectralMethod::kFinger
                                                  ? TopEigenvalue(context)
                                                  : totals.radius);
        return Estimates{Finger(totals, top, nodes)};
      }
      case SpectralMethod::kLinear:
        return Interpolate(context);
      default:
        return SolveAndSample(options_.method, context);
    }
  }

 private:
  // With the eigenvalues that take no solving.
  Spectrum Start() const {
    Spectrum spectrum;
    if (IsLaplacian(matrix_)) {
      spectrum.zeroes = components_.size() + components_.lone_nodes.size();
    } else {
      for (const NodeId node : components_.lone_nodes)
        spectrum.known.push_back(DiagonalEntry(graph_, matrix_, node));
    }
    if (options_.descriptor == Descriptor::kEntropy) {
      for (const NodeId node : components_.order)
        spectrum.trace += DiagonalEntry(graph_, matrix_, node);
    }
    return spectrum;
  }

  // Solves some components, and prepares the others for sampling. Returns the context for that.
  absl::StatusOr<WorkContext> Split(SpectralMethod method, double moment_products,
                                    Spectrum& spectrum, const WorkContext& context) {
    const size_t largest = LargestExact(method, components_);
    std::vector<size_t> solved;
    std::vector<size_t> sampled;
    for (size_t i = 0; i < components_.size(); ++i)
      (components_[i].size() <= largest ? solved : sampled).push_back(i);
    const double share = sampled.empty() ? 1 : 0.05;
    SG_ASSIGN_OR_RETURN(
        const std::vector<double> exact,
        ExactSpectrum(graph_, matrix_, components_, solved, context.Stage(0, share)));
    spectrum.known.insert(spectrum.known.end(), exact.begin(), exact.end());
    if (!sampled.empty()) {
      SG_ASSIGN_OR_RETURN(SparseMatrix sparse,
                          MakeSparse(graph_, matrix_, components_, sampled, context));
      sampled_nodes_ = sparse.rows();
      SG_ASSIGN_OR_RETURN(spectrum.sampled,
                          Slaq::Prepare(graph_, std::move(sparse), moment_products,
                                        options_.slaq.seed, context.Stage(0.1, 0.2)));
    }
    return context.Stage(0.2, 1);
  }

  absl::StatusOr<Estimates> SolveAndSample(SpectralMethod method, const WorkContext& context) {
    size_t probes = options_.slaq.tolerance ? 32 : options_.slaq.probes;
    size_t steps = options_.slaq.steps;
    Spectrum spectrum = Start();
    // By default, 960 products for the probes and 40 for the moments are the published 1,000.
    const auto products = static_cast<double>(options_.slaq.probes * steps) / 24;
    SG_ASSIGN_OR_RETURN(
        const WorkContext sampling,
        Split(method, options_.slaq.tolerance ? 10 * products : products, spectrum, context));
    if (method == SpectralMethod::kAuto && options_.method == method) {
      signature_.method = spectrum.sampled ? SpectralMethod::kSlaq : SpectralMethod::kExact;
    }
    if (!spectrum.sampled) return spectrum.Evaluate(options_, context);

    // Nobody knows how many rounds a tolerance will take, so each gets half of the progress left.
    for (double left = 1;; left /= 2) {
      SG_RETURN_IF_ERROR(spectrum.sampled->Sample(
          probes, steps, sampling.Stage(1 - left, options_.slaq.tolerance ? 1 - left / 2 : 1)));
      SG_ASSIGN_OR_RETURN(Estimates estimates, spectrum.Evaluate(options_, context));
      signature_.sampled_nodes = sampled_nodes_;
      signature_.probes = probes;
      signature_.steps = steps;
      if (!options_.slaq.tolerance || !PlanMore(estimates, probes, steps)) return estimates;
    }
  }

  // Raises the probes or the steps towards the tolerance. Returns false if that is met, or cannot
  // be.
  bool PlanMore(const Estimates& estimates, size_t& probes, size_t& steps) {
    double error = 0;  // The worst of each, as a share of what is allowed.
    double sampling = 0;
    double bias = 0;
    for (const Estimate& estimate : estimates) {
      const double size = options_.descriptor == Descriptor::kWave
                              ? static_cast<double>(graph_.node_count())
                              : estimate.value;
      const double allowed = std::max(*options_.slaq.tolerance * size, 1e-300);
      error = std::max(error, estimate.error() / allowed);
      sampling = std::max(sampling, estimate.sampling / allowed);
      bias = std::max(bias, estimate.bias / allowed);
    }
    signature_.missed_tolerance = error > 1;
    if (error <= 1) return false;
    if (bias > 0.5 && steps < kMaxSteps) {
      steps = std::min<size_t>(2 * steps, kMaxSteps);
      return true;
    }
    if (probes == kMaxProbes || sampling < bias / 2) return false;
    const double growth = std::clamp(1.1 * sampling * sampling / std::max(1 - bias * bias, 0.1),
                                     1.1, double{kMaxProbes});
    probes = std::min<size_t>(
        16 * static_cast<size_t>(std::ceil(growth * static_cast<double>(probes) / 16)), kMaxProbes);
    return true;
  }

  absl::StatusOr<double> TopEigenvalue(const WorkContext& context) {
    Spectrum spectrum;
    SG_ASSIGN_OR_RETURN(const WorkContext sampling,
                        Split(SpectralMethod::kAuto, 0, spectrum, context));
    double top = spectrum.known.empty() ? 0 : std::ranges::max(spectrum.known);
    if (spectrum.sampled) {
      SG_RETURN_IF_ERROR(spectrum.sampled->Sample(16, 40, sampling));
      top = std::max(top, spectrum.sampled->most_top());
    }
    return top;
  }

  // The line has no error bound of any use, so its errors are its distance from the default method.
  absl::StatusOr<Estimates> Interpolate(const WorkContext& context) {
    Spectrum spectrum = Start();
    spectrum.known.resize(spectrum.known.size() + std::exchange(spectrum.zeroes, 0));
    SG_ASSIGN_OR_RETURN(spectrum.known, InterpolatedSpectrum(graph_, matrix_, components_,
                                                             std::move(spectrum.known),
                                                             options_.ends, context.Stage(0, 0.9)));
    SG_ASSIGN_OR_RETURN(Estimates estimates, spectrum.Evaluate(options_, context));
    if (graph_.node_count() <= 2 * static_cast<size_t>(options_.ends)) return estimates;
    SG_ASSIGN_OR_RETURN(const Estimates better,
                        SolveAndSample(SpectralMethod::kAuto, context.Stage(0.9, 1)));
    for (size_t i = 0; i < estimates.size(); ++i)
      estimates[i].bias = std::abs(estimates[i].value - better[i].value) + better[i].error();
    return estimates;
  }

  const CsrGraph& graph_;
  const Components& components_;
  const SignatureOptions& options_;
  const Matrix matrix_;
  Signature& signature_;
  size_t sampled_nodes_ = 0;
};

absl::StatusOr<std::vector<double>> Normalizers(const SignatureOptions& options, double nodes) {
  std::vector<double> divisors(std::max<size_t>(options.times.size(), 1),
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

}  // namespace

absl::StatusOr<Signature> ComputeSignature(const CsrGraph& graph, const SignatureOptions& options,
                                           const WorkContext& context) {
  if (graph.node_count() == 0) {
    return absl::FailedPreconditionError(
        "a graph without nodes has no signature; add some edges first");
  }
  SG_ASSIGN_OR_RETURN(const std::vector<double> divisors,
                      Normalizers(options, static_cast<double>(graph.node_count())));
  SG_ASSIGN_OR_RETURN(const Components components, FindComponents(graph, context.cancellation));
  Signature signature{
      .descriptor = options.descriptor, .method = options.method, .times = options.times};
  SG_ASSIGN_OR_RETURN(const Estimates estimates,
                      Describer(graph, components, options, signature).Run(context));
  for (size_t i = 0; i < estimates.size(); ++i) {
    signature.values.push_back(estimates[i].value / divisors[i]);
    signature.errors.push_back(estimates[i].error() / std::abs(divisors[i]));
  }
  return signature;
}

uint64_t SignatureMemory(uint64_t nodes, uint64_t arcs, const SignatureOptions& options) {
  const auto dense = [&](uint64_t most) {
    return 4 * std::min(nodes, most) * (std::min(nodes, most) + 16);
  };
  const uint64_t graph = 64 * nodes + 8 * arcs + 64 * options.times.size();
  const uint64_t probes =
      options.slaq.tolerance ? kMaxProbes * kMaxSteps : options.slaq.probes * options.slaq.steps;
  const uint64_t sampling = 200 * nodes + 8 * arcs + 256 * probes;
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

}  // namespace snapgraph
