// NetLSD (Tsitsulin, Mottin, Karras, Bronstein and Mueller, 2018): a graph's signature is the trace
// of its heat kernel, exp(-t L), over a range of timescales. Small t describes neighbourhoods and
// large t communities. L is the normalized Laplacian, in which a lone node has eigenvalue 0.

#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_NETLSD_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_NETLSD_H_

#include <vector>

#include "algorithms/spectral/slaq.h"

namespace snapgraph {

enum class SpectralMethod {
  kAuto,  // Exact where that takes well under a second, otherwise SLaQ.
  kExact,
  kSlaq,
};

// What the trace is divided by: that of the empty graph on as many nodes, n; that of the complete
// graph, which NetLSD takes as 1 + (n - 1) exp(-t); or nothing.
enum class Normalization { kEmpty, kComplete, kNone };

struct SignatureOptions {
  SpectralMethod method = SpectralMethod::kAuto;
  Normalization normalization = Normalization::kEmpty;
  SlaqOptions slaq;
};

struct Signature {
  SpectralMethod method = SpectralMethod::kExact;  // The one used; never kAuto.
  std::vector<double> times;                       // 250, log-spaced from 0.01 to 100.
  Estimates trace;                                 // The exact method's errors are 0.
};

// `graph` must be undirected. One without nodes gives FAILED_PRECONDITION.
absl::StatusOr<Signature> HeatSignature(const CsrGraph& graph, const SignatureOptions& options,
                                        WorkerPool& pool, const Cancellation& cancellation);

struct Distance {
  double value = 0;
  double error = 0;  // How far it moves if every value of both signatures is off by its error.
};

// The Euclidean distance between two signatures.
Distance SignatureDistance(const Signature& a, const Signature& b);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_NETLSD_H_
