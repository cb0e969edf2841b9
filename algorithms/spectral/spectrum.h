#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SPECTRUM_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SPECTRUM_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "algorithms/spectral/signature_options.h"
#include "algorithms/spectral/slaq/slaq.h"

namespace snapgraph {

// What has been found out about a matrix's eigenvalues.
struct Spectrum {
  // The descriptor's values before normalization.
  absl::StatusOr<std::vector<Estimate>> Evaluate(const SignatureOptions& options,
                                                 const WorkContext& context) const;

  size_t zeroes = 0;
  std::vector<double> known;
  std::optional<Slaq> sampled;  // The rest.
  double trace = 0;             // Of the whole matrix; needed for entropy only.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SPECTRUM_H_
