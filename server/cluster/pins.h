#ifndef SNAPGRAPH_SERVER_CLUSTER_PINS_H_
#define SNAPGRAPH_SERVER_CLUSTER_PINS_H_

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "server/runtime/engine.h"

namespace snapgraph {

// Leases, on this server or on all of its cluster's.

using HeldRevision = Leases::Held;

absl::StatusOr<HeldRevision> PinRevision(Engine& engine, std::string_view graph,
                                         std::chrono::milliseconds idle);
absl::Status UnpinRevision(Engine& engine, uint64_t lease);
std::vector<HeldRevision> PinnedRevisions(Engine& engine);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_CLUSTER_PINS_H_
