#ifndef SNAPGRAPH_SERVER_PURGE_PURGE_H_
#define SNAPGRAPH_SERVER_PURGE_PURGE_H_

#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"
#include "server/runtime/engine.h"

namespace snapgraph {

// It is empty for a server that runs alone.
struct PurgeReport {
  ClusterPurge servers;
  uint64_t log_start = 0;  // 0 if the log has been trimmed past the purge.
  uint64_t backup = 0;
};

// Returns once no file of a server that can be reached holds anything that was removed from the
// graph; see Store::Purge(). In a cluster with backups, it then makes one and trims the log.
absl::StatusOr<PurgeReport> PurgeErasedData(Engine& engine, std::string_view graph, bool unpin,
                                            const Cancellation& cancellation);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_PURGE_PURGE_H_
