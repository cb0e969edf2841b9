#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SIGNATURE_OPTIONS_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SIGNATURE_OPTIONS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "algorithms/spectral/graph_matrix.h"
#include "base/status.h"

namespace snapgraph {

// The numbers of these enums, and of Matrix, are stored with signatures.

enum class Descriptor {
  kHeat,       // NetLSD: tr exp(-t L).
  kWave,       // NetLSD: tr cos(t L).
  kEntropy,    // Von Neumann's: -tr P ln P, for P = L / tr L.
  kEstrada,    // ln tr exp(A).
  kSpectrum,   // The normalized Laplacian's eigenvalues, resampled.
  kSgrGlobal,  // kSpectrum through a trained layer; see learned/sgr/sgr.h.
  kSgrLocal,
  kSgrJoint,
};

inline constexpr size_t kSpectrumPoints = 256;
inline constexpr size_t kSgrOutputs = 256;

enum class SpectralMethod {
  kAuto,  // Exact for the components where that is cheap, and SLaQ for the rest.
  kExact,
  kSlaq,
  kTaylor,        // To the second order. Not for the Estrada index.
  kLinear,        // See InterpolatedSpectrum.
  kFinger,        // For entropy, from the largest eigenvalue.
  kFingerDegree,  // For entropy, from the largest degree.
};

// What a heat or wave trace is divided by: that of the empty graph on as many nodes, that of the
// complete graph, or nothing.
enum class Normalization { kEmpty, kComplete, kNone };

inline constexpr int64_t kMaxProbes = 4096;
inline constexpr int64_t kMaxSteps = 128;

struct SlaqOptions {
  bool operator==(const SlaqOptions&) const = default;

  int64_t probes = 48;  // 16 to kMaxProbes. They run in blocks of 16.
  int64_t steps = 20;   // 2 to kMaxSteps.
  uint64_t seed = 0;
  // 1e-8 to 1. Probes and steps are then raised until each error is at most this share of its
  // value; for a wave, of its value at t = 0.
  std::optional<double> tolerance;
};

struct SignatureOptions {
  bool operator==(const SignatureOptions&) const = default;

  // Checks the options, fills in their defaults and resets those without effect, so that requests
  // for the same signature become equal.
  absl::StatusOr<SignatureOptions> Resolve() const;

  bool has_times() const {
    return descriptor == Descriptor::kHeat || descriptor == Descriptor::kWave;
  }

  bool is_resampled() const { return descriptor >= Descriptor::kSpectrum; }

  // How many values a signature with resolved options has.
  size_t value_count() const;

  Descriptor descriptor = Descriptor::kHeat;
  SpectralMethod method = SpectralMethod::kAuto;
  Normalization normalization = Normalization::kEmpty;
  std::optional<Matrix> matrix;  // By default the plain Laplacian for entropy, else the normalized.
  std::vector<double> times;     // Up to 4,096, from 0 to 1e6. By default NetLSD's 250.
  SlaqOptions slaq;
  int64_t ends = 150;  // For kLinear, 1 to 1,000.
};

// NetLSD's: 250, log-spaced from 0.01 to 100 for heat, and otherwise even from 0 to 2 pi.
std::vector<double> DefaultTimes(Descriptor descriptor);

// `count` numbers from 10^first to 10^last, evenly spaced in their logarithms.
std::vector<double> LogSpaced(double first, double last, int count);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SIGNATURE_OPTIONS_H_
