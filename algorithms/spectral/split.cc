#include "algorithms/spectral/split.h"

#include <cmath>
#include <map>
#include <memory>
#include <utility>

#include "algorithms/spectral/exact/exact_spectrum.h"

namespace snapgraph {
namespace {

// The size up to which `method` solves components exactly.
size_t LargestExact(SpectralMethod method, const Components& components) {
  if (method != SpectralMethod::kAuto)
    return method == SpectralMethod::kExact ? components.order.size() : 0;
  std::map<size_t, size_t> counts;
  for (size_t i = 0; i < components.size(); ++i) ++counts[components[i].size()];
  // Up to this size, solving a component costs no more than sampling it. Only larger components
  // count against the budget.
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

}  // namespace

ComponentSplit SplitComponents(SpectralMethod method, const Components& components) {
  const size_t largest = LargestExact(method, components);
  ComponentSplit split;
  for (size_t i = 0; i < components.size(); ++i)
    (components[i].size() <= largest ? split.solved : split.sampled).push_back(i);
  return split;
}

Spectrum PlainSpectrum(const CsrGraph& graph, const Components& components,
                       const SignatureOptions& options) {
  const auto diagonal = [&](NodeId node) {
    return DiagonalEntry(*options.matrix, graph.row(node), node);
  };
  Spectrum spectrum;
  if (IsLaplacian(*options.matrix)) {
    spectrum.zeroes = components.size() + components.lone_nodes.size();
  } else {
    for (const NodeId node : components.lone_nodes) spectrum.known.push_back(diagonal(node));
  }
  if (options.descriptor == Descriptor::kEntropy) {
    for (const NodeId node : components.order) spectrum.trace += diagonal(node);
  }
  return spectrum;
}

absl::StatusOr<Spectrum> SplitSpectrum(const CsrGraph& graph, const Components& components,
                                       const ComponentSplit& split, const SignatureOptions& options,
                                       double moment_products, const WorkContext& context) {
  Spectrum spectrum = PlainSpectrum(graph, components, options);
  SG_ASSIGN_OR_RETURN(const std::vector<double> exact,
                      ExactSpectrum(graph, *options.matrix, components, split.solved,
                                    context.Stage(0, split.sampled.empty() ? 1 : 0.25)));
  spectrum.known.insert(spectrum.known.end(), exact.begin(), exact.end());
  if (split.sampled.empty()) return spectrum;
  SG_ASSIGN_OR_RETURN(SparseMatrix sparse,
                      MakeSparse(graph, *options.matrix, components, split.sampled, context));
  SG_ASSIGN_OR_RETURN(std::vector<double> moments,
                      Moments(graph, sparse, moment_products, context.Stage(0.5, 1)));
  spectrum.sampled.emplace(std::make_unique<SparseMatrix>(std::move(sparse)), std::move(moments),
                           options.slaq.seed);
  return spectrum;
}

}  // namespace snapgraph
