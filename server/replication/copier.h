#ifndef SNAPGRAPH_SERVER_REPLICATION_COPIER_H_
#define SNAPGRAPH_SERVER_REPLICATION_COPIER_H_

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "server/replication/log_topic.h"
#include "storage/backups/store_copy.h"

namespace snapgraph {

// Fetches a StoreCopy from which the log goes on, for a server whose own store cannot. One thread
// at a time, except for progress().
class Copier {
 public:
  struct Sources {
    std::optional<std::string> peer;
    std::optional<std::filesystem::path> backups;
  };

  // `database` is the folder of the server's own.
  Copier(Sources sources, std::filesystem::path database, const LogTopic& topic)
      : sources_(std::move(sources)), database_(std::move(database)), topic_(topic) {}

  bool has_source() const { return sources_.peer || sources_.backups; }

  // Tries the peer, and then the newest backup. After an error, try again later.
  absl::Status Fetch(uint64_t cluster, const std::stop_token& stop);

  double progress() const { return progress_; }

 private:
  absl::Status FromPeer(uint64_t cluster, const std::stop_token& stop);
  absl::Status FromBackup(uint64_t cluster);
  absl::Status Accept(StoreCopy& copy, uint64_t cluster) const;

  const Sources sources_;
  const std::filesystem::path database_;
  const LogTopic& topic_;
  std::atomic<double> progress_ = 0;
  uint64_t useless_backup_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_REPLICATION_COPIER_H_
