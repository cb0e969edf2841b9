#ifndef SNAPGRAPH_ALGORITHMS_COMMUNITIES_LEIDEN_H_
#define SNAPGRAPH_ALGORITHMS_COMMUNITIES_LEIDEN_H_

#include <cstdint>
#include <vector>

#include "base/status.h"
#include "base/work_context.h"
#include "graph/csr_graph.h"

namespace snapgraph {

struct LeidenOptions {
  absl::Status Validate() const { return CheckRange("resolution", resolution, 0, 100); }

  double resolution = 1;  // Lower makes larger communities.
  uint64_t seed = 0;
};

// Each node's community, by the Leiden method (Traag, Waltman and van Eck, 2019) for modularity.
// Each community is connected, and they are numbered by falling size. `graph` is undirected. Nodes
// are taken in the order of their key hashes, so the result does not depend on their ids.
absl::StatusOr<std::vector<uint32_t>> Leiden(const CsrGraph& graph, const LeidenOptions& options,
                                             const WorkContext& context);

// Beside the graph.
constexpr uint64_t LeidenMemory(uint64_t nodes, uint64_t arcs) { return 120 * nodes + 24 * arcs; }

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_COMMUNITIES_LEIDEN_H_
