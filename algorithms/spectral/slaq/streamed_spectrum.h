#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_STREAMED_SPECTRUM_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_STREAMED_SPECTRUM_H_

#include <cstddef>

#include "algorithms/spectral/spectrum.h"
#include "graph/row_source.h"

namespace snapgraph {

// In nodes and neighbours. Each thread holds one such stripe at a time.
inline constexpr size_t kStreamedStripeWork = size_t{1} << 18;

// As SplitSpectrum() for the options' method, but only the components that are solved come into
// memory. The others are read again for each sparse product, but for `spare_bytes` of them, so
// `source` must outlive the result, and their moments go up to the second.
absl::StatusOr<Spectrum> StreamedSpectrum(const RowSource& source, const SignatureOptions& options,
                                          uint64_t spare_bytes, const WorkContext& context);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_STREAMED_SPECTRUM_H_
