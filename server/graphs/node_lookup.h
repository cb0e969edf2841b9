// Turns the keys and kinds that a request names into ids.

#ifndef SNAPGRAPH_SERVER_GRAPHS_NODE_LOOKUP_H_
#define SNAPGRAPH_SERVER_GRAPHS_NODE_LOOKUP_H_

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "algorithms/pagerank/push_options.h"
#include "base/cancellation.h"
#include "base/status.h"
#include "graph/kind_set.h"
#include "storage/rows/reader.h"

namespace snapgraph {

// NOT_FOUND, with a hint on how the key should be written.
absl::Status NoSuchNode(const GraphRecord& graph, std::string_view key);

// INVALID_ARGUMENT if the graph lacks the kind.
absl::StatusOr<KindId> FindKind(const GraphRecord& graph, std::string_view kind);

// The same for names that are joined by commas. None stand for all nodes.
absl::StatusOr<KindSet> FindKinds(const GraphRecord& graph, std::string_view kinds);

// Replies repeat unknown keys and must stay small, so one that no node could have is refused.
absl::Status CheckKeyLengths(std::span<const std::string_view> keys);

// Seeds as a request names them. The text belongs to the caller.
struct SeedKeys {
  absl::Status Validate() const;

  std::vector<std::string_view> keys;
  std::vector<double> weights;  // One for each key.
};

struct FoundSeeds {
  std::vector<Seed> known;  // Empty if none has a positive weight.
  std::vector<std::string_view> unknown;
  std::vector<std::optional<NodeId>> ids;  // One for each key.
};

// Reader::FindAll(), in pieces, so that a long list can be cancelled.
absl::StatusOr<std::vector<std::optional<NodeId>>> FindKeys(std::span<const std::string_view> keys,
                                                            const Reader& reader,
                                                            const Cancellation& cancellation);

absl::StatusOr<FoundSeeds> FindSeeds(const SeedKeys& seeds, const Reader& reader,
                                     const Cancellation& cancellation);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRAPHS_NODE_LOOKUP_H_
