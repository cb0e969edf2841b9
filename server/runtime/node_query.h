// What the node queries share.

#ifndef SNAPGRAPH_SERVER_RUNTIME_NODE_QUERY_H_
#define SNAPGRAPH_SERVER_RUNTIME_NODE_QUERY_H_

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/pagerank/ranking.h"
#include "base/cancellation.h"
#include "base/memory_budget.h"
#include "base/status.h"
#include "storage/rows/reader.h"

namespace snapgraph {

absl::Status NoSuchNode(const GraphRecord& graph, std::string_view key);

// 0 for an empty name, which stands for all nodes. INVALID_ARGUMENT if the graph lacks the kind.
absl::StatusOr<KindId> FindKind(const GraphRecord& graph, std::string_view kind);

// Replies repeat unknown keys and must stay small, so one that no node could have is refused.
absl::Status CheckKeyLengths(std::span<const std::string_view> keys);

// For an edge that comes with a request.
absl::Status ValidateWeight(float weight);

// For the name of `what`: a graph, a kind or a model.
absl::Status ValidateName(std::string_view what, std::string_view name);

// Seeds as a request names them. The text belongs to the caller.
struct SeedKeys {
  absl::Status Validate() const;

  std::vector<std::string_view> keys;
  std::vector<double> weights;  // One for each key.
};

struct FoundSeeds {
  std::vector<Seed> known;  // Empty if none has a positive weight.
  std::vector<std::string_view> unknown;
};

// Reader::FindAll(), for so many keys that it must be stoppable.
absl::StatusOr<std::vector<std::optional<NodeId>>> FindKeys(std::span<const std::string_view> keys,
                                                            const Reader& reader,
                                                            const Cancellation& cancellation);

absl::StatusOr<FoundSeeds> FindSeeds(const SeedKeys& seeds, const Reader& reader,
                                     const Cancellation& cancellation);

// Says why a walk from these seeds found nothing. That is `otherwise`, unless no edge leaves them.
std::string ExplainEmptyWalk(const Snapshot& snapshot, const Reader& reader,
                             std::span<const Seed> seeds, std::string_view otherwise);

struct NamedNode {
  // The most that one takes in a list, which may have doubled.
  static uint64_t BytesFor(std::string_view key) { return 2 * sizeof(NamedNode) + key.size(); }

  std::string key;
  double score = 0;
  NodeId id = 0;
};

// Names the nodes and keeps the `top` best, by falling score and then by key. It adds
// their size to `memory`.
absl::StatusOr<std::vector<NamedNode>> NameBest(std::vector<ScoredNode> nodes, size_t top,
                                                Reader& reader, MemoryReservation& memory,
                                                const Cancellation& cancellation);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RUNTIME_NODE_QUERY_H_
