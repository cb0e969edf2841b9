#ifndef SNAPGRAPH_SERVER_ENGINE_REASONS_H_
#define SNAPGRAPH_SERVER_ENGINE_REASONS_H_

#include <cstddef>
#include <span>
#include <vector>

#include "server/engine/node_query.h"

namespace snapgraph {

// For each of a push's results, the `count` seen nodes that added most to its score, each with its
// part of that score. The seen nodes are the seeds' neighbours of the result's kind, such as a
// user's items. What leaves a seed by any other edge, as from an item in a basket, is the seed's
// own.
absl::StatusOr<std::vector<std::vector<NamedNode>>> FindReasons(
    const Snapshot& snapshot, std::span<const Seed> seeds, double alpha,
    const PushSchedule& schedule, std::span<const NamedNode> results, size_t count, Reader& reader,
    const Cancellation& cancellation);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_ENGINE_REASONS_H_
