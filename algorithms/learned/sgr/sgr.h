// SGR (Tsitsulin, Mottin, Karras, Bronstein and Mueller, 2018): a graph's resampled spectrum
// through one layer of SELUs, which was trained on generated graphs alone; see sgr_training.h.

#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_SGR_SGR_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_SGR_SGR_H_

#include <array>
#include <span>
#include <vector>

#include "algorithms/spectral/signature_options.h"
#include "algorithms/spectral/slaq/slaq.h"

namespace snapgraph {

// The order of the layers in sgr_weights.bin. Each has kSgrOutputs rows of kSpectrumPoints weights
// and a bias, as little-endian float16. Users keep signatures, so other weights need another name.
inline constexpr std::array kSgrVariants = {Descriptor::kSgrGlobal, Descriptor::kSgrLocal,
                                            Descriptor::kSgrJoint};

// A layer sees each point less its place on the line from 0 to 2.
constexpr double SgrInput(size_t point, double eigenvalue) {
  return eigenvalue - 2 * static_cast<double>(point) / (kSpectrumPoints - 1);
}

std::vector<Estimate> ApplySgr(Descriptor variant, std::span<const Estimate> spectrum);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_SGR_SGR_H_
