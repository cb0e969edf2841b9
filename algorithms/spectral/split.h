// Divides a graph's spectrum into the part that is solved and the part that is sampled.

#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SPLIT_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SPLIT_H_

#include <cstddef>
#include <span>
#include <vector>

#include "algorithms/spectral/spectrum.h"
#include "graph/components.h"

namespace snapgraph {

// Solving a component of this size takes about a tenth of a second.
inline constexpr size_t kCheapComponent = 1100;

// Indices of components.
struct ComponentSplit {
  std::vector<size_t> solved;
  std::vector<size_t> sampled;
};

// For kAuto, kExact or kSlaq.
ComponentSplit SplitComponents(SpectralMethod method, const Components& components);

// The eigenvalues that are known without solving, and the trace.
Spectrum PlainSpectrum(const CsrGraph& graph, const Components& components,
                       const SignatureOptions& options);

// Solves some components, and prepares the others for sampling. Their moments take up to the work
// of `moment_products` sparse products.
absl::StatusOr<Spectrum> SplitSpectrum(const CsrGraph& graph, const Components& components,
                                       const ComponentSplit& split, const SignatureOptions& options,
                                       double moment_products, const WorkContext& context);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SPLIT_H_
