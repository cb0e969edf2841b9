#ifndef SNAPGRAPH_SERVER_CLUSTER_PINS_H_
#define SNAPGRAPH_SERVER_CLUSTER_PINS_H_

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "server/runtime/engine.h"

namespace snapgraph {

// Leases, on this server or on all of its cluster's.

struct HeldRevision {
  uint64_t lease = 0;
  std::string name;
  uint64_t revision = 0;
};

absl::StatusOr<HeldRevision> PinRevision(Engine& engine, std::string_view graph,
                                         std::chrono::milliseconds idle);
absl::Status UnpinRevision(Engine& engine, uint64_t lease);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_CLUSTER_PINS_H_
