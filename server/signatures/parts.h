#ifndef SNAPGRAPH_SERVER_SIGNATURES_PARTS_H_
#define SNAPGRAPH_SERVER_SIGNATURES_PARTS_H_

#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "algorithms/spectral/signature.h"
#include "server/runtime/engine.h"

namespace snapgraph {

// Describes the subgraphs of one revision that sets of nodes induce, after each set has taken in
// the nodes within `hops` edges. The graph is read as undirected. Thread-safe.
class GraphParts {
 public:
  static absl::StatusOr<GraphParts> Prepare(Engine& engine, std::string_view graph, uint32_t hops);

  uint64_t revision() const { return snapshot_->record.revision; }

  // As DescribeInline(), but it may stop before the last part, after at least one, to save memory.
  absl::StatusOr<std::vector<Signature>> Describe(
      std::span<const std::vector<std::string_view>> parts, size_t first_number,
      const SignatureOptions& options, const Cancellation& cancellation) const;

 private:
  GraphParts(Engine& engine, std::shared_ptr<const Snapshot> snapshot, uint32_t hops)
      : engine_(&engine), snapshot_(std::move(snapshot)), hops_(hops) {}

  Engine* engine_;
  std::shared_ptr<const Snapshot> snapshot_;
  uint32_t hops_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_SIGNATURES_PARTS_H_
