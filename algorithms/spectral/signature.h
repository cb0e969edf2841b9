// Descriptors of a whole graph, each a sum over its spectrum. The heat and wave traces are NetLSD
// (Tsitsulin, Mottin, Karras, Bronstein and Mueller, 2018): small t describes neighbourhoods, and
// large t communities.

#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SIGNATURE_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SIGNATURE_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "algorithms/spectral/signature_options.h"
#include "algorithms/spectral/slaq/lanczos.h"
#include "base/work_context.h"
#include "graph/row_source.h"

namespace snapgraph {

struct Signature {
  bool operator==(const Signature&) const = default;

  Descriptor descriptor = Descriptor::kHeat;
  SpectralMethod method = SpectralMethod::kExact;  // Never kAuto: kSlaq if any part was sampled.
  std::vector<double> times;                       // Empty unless it is a trace.
  std::vector<double> values;
  std::vector<double> errors;  // The truth is within two of them about 95% of the time, or more.

  // How much was sampled by SLaQ.
  uint64_t sampled_nodes = 0;
  uint64_t probes = 0;
  uint64_t steps = 0;
  bool missed_tolerance = false;

  // For a point cloud: each value's standard deviation among samples like it. May be empty.
  std::vector<double> sampling_errors;
};

// Lets several machines share one signature's probes. Each runs some, and one is given them all,
// and computes the same bytes as it would have alone.
struct SharedProbes {
  // For these options, which are resolved.
  absl::Status Validate(const SignatureOptions& options) const;

  // If `count` is not 0, these probes are run into `results`, and the signature has no meaning.
  // Otherwise `results` has all probes.
  size_t first = 0;
  size_t count = 0;
  std::vector<Recurrence> results;
};

// `graph` is undirected and `options` are resolved. A graph without nodes, or one whose normalizer
// vanishes, gives FAILED_PRECONDITION.
absl::StatusOr<Signature> ComputeSignature(const CsrGraph& graph, const SignatureOptions& options,
                                           const WorkContext& context,
                                           SharedProbes* shared = nullptr);

// The same in memory that follows the nodes alone, for options that CanStream(). It reads what
// `spare_bytes` more cannot keep of the matrix once for each step of each 16 probes. Its errors may
// be larger; see StreamedSpectrum().
absl::StatusOr<Signature> ComputeSignature(const RowSource& source, const SignatureOptions& options,
                                           const WorkContext& context,
                                           SharedProbes* shared = nullptr,
                                           uint64_t spare_bytes = 0);
bool CanStream(const SignatureOptions& options);

// The bytes that each of those takes, with the graph. An undirected edge is two arcs.
uint64_t SignatureMemory(uint64_t nodes, uint64_t arcs, const SignatureOptions& options);
uint64_t StreamedSignatureMemory(uint64_t nodes, uint64_t arcs, const SignatureOptions& options,
                                 size_t threads);

// The spare bytes that keep all of the matrix.
constexpr uint64_t StreamedMatrixBytes(uint64_t nodes, uint64_t arcs) {
  return 17 * nodes + 9 * arcs + 1024;
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SIGNATURE_H_
