#ifndef SNAPGRAPH_SERVER_SIGNATURES_DESCRIPTORS_H_
#define SNAPGRAPH_SERVER_SIGNATURES_DESCRIPTORS_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/spectral/distance.h"
#include "server/runtime/engine.h"
#include "server/signatures/kept_signatures.h"

namespace snapgraph {

// One graph's signature, with one set of options. It is computed once for each revision, and kept.
class SignatureQuery {
 public:
  struct Source {
    std::string_view graph;
    std::optional<uint64_t> revision;  // The current one, or a past one whose signature was kept.
    bool recompute = false;            // Even if it was kept.
  };

  // RESOURCE_EXHAUSTED if the work would not fit the engine's memory budget.
  static absl::StatusOr<SignatureQuery> Prepare(Engine& engine, const Source& source,
                                                const SignatureOptions& options);

  const std::string& graph() const { return graph_; }
  uint64_t revision() const { return revision_; }
  uint64_t memory() const { return memory_; }
  const SignatureOptions& options() const { return options_; }

  // Call it once: it lets go of the revision as soon as it has read it for the last time.
  // With valid `shared`, no signature is looked up or kept.
  absl::StatusOr<DatedSignature> Run(IfBusy if_busy, const WorkContext& context,
                                     SharedProbes* shared = nullptr);

 private:
  explicit SignatureQuery(Engine& engine) : engine_(&engine) {}

  absl::StatusOr<Signature> Compute(std::shared_ptr<const Snapshot> snapshot,
                                    const WorkContext& context, SharedProbes* shared) const;

  Engine* engine_;
  std::string graph_;
  uint64_t revision_ = 0;
  uint64_t memory_ = 0;
  bool recompute_ = false;
  uint64_t spare_bytes_ = 0;  // Of memory_, for what a stream keeps.
  bool streams_ = false;
  SignatureOptions options_;
  std::shared_ptr<const Snapshot> snapshot_;  // Null for a past revision.
};

// A signature's distance from another, which is named here.
struct Comparison {
  std::string graph;
  uint64_t revision = 0;
  int64_t time = 0;
  Distance distance;
};

struct NearestGraphs {
  std::vector<Comparison> nearest;                            // By rising distance, then by name.
  std::vector<std::pair<std::string, absl::Status>> skipped;  // The first 100.
};

// Runs `query`, and then the like for every other stored graph. One that can have no such signature
// is skipped.
absl::StatusOr<NearestGraphs> FindNearestGraphs(Engine& engine, SignatureQuery& query,
                                                Metric metric, size_t top, IfBusy if_busy,
                                                const WorkContext& context);

// Up to `limit` kept signatures of the query's graph and options, from `revision` back.
absl::StatusOr<std::vector<DatedSignature>> EarlierSignatures(Engine& engine,
                                                              const SignatureQuery& query,
                                                              uint64_t revision, size_t limit);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_SIGNATURES_DESCRIPTORS_H_
