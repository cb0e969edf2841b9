#ifndef SNAPGRAPH_SERVER_REPLICATION_MEMBER_H_
#define SNAPGRAPH_SERVER_REPLICATION_MEMBER_H_

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/kafka/settings.h"
#include "server/runtime/cluster.h"
#include "server/runtime/engine.h"

namespace snapgraph {

struct MemberOptions {
  KafkaSettings kafka;
  std::string topic;
  std::string name;  // Stays the same across restarts.
  std::string version;
  std::optional<std::string> peer;
  std::optional<std::filesystem::path> backups;
  std::filesystem::path database;  // The store's folder, which a copy may replace.
};

// For EngineOptions::join. It returns at once, and reaches Kafka in the background.
absl::StatusOr<std::unique_ptr<Cluster>> JoinCluster(Engine& engine, const MemberOptions& options);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_REPLICATION_MEMBER_H_
