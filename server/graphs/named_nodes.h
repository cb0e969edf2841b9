// Turns scored ids into the keys that a reply lists.

#ifndef SNAPGRAPH_SERVER_GRAPHS_NAMED_NODES_H_
#define SNAPGRAPH_SERVER_GRAPHS_NAMED_NODES_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/pagerank/ranking.h"
#include "base/cancellation.h"
#include "base/memory_budget.h"
#include "base/status.h"
#include "storage/rows/reader.h"

namespace snapgraph {

struct NamedNode {
  // The memory of one in a vector that may be half empty.
  static uint64_t BytesFor(std::string_view key) { return 2 * sizeof(NamedNode) + key.size(); }

  std::string key;
  double score = 0;
  NodeId id = 0;
};

// Reads the nodes' keys and keeps the `top` best, by falling score and then by key. It adds their
// size to `memory`.
absl::StatusOr<std::vector<NamedNode>> NameBest(std::vector<ScoredNode> nodes, size_t top,
                                                Reader& reader, MemoryReservation& memory,
                                                const Cancellation& cancellation);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRAPHS_NAMED_NODES_H_
