#ifndef SNAPGRAPH_SERVER_REPLICATION_PUBLISH_RELAY_H_
#define SNAPGRAPH_SERVER_REPLICATION_PUBLISH_RELAY_H_

#include <cstdint>
#include <map>
#include <mutex>
#include <string_view>

#include "absl/status/status.h"
#include "base/worker_pool.h"
#include "server/replication/outbox.h"
#include "server/replication/roster.h"
#include "server/runtime/publish_requests.h"

namespace snapgraph {

// Takes a request to publish a model to whichever server trains it. Thread-safe.
class PublishRelay {
 public:
  PublishRelay(PublishRequests& requests, const ReplicaState& state, Outbox& outbox,
               const Roster& roster)
      : requests_(requests), state_(state), outbox_(outbox), roster_(roster) {}

  void Stop() { stopping_.Cancel(); }

  absl::Status Ask(std::string_view graph, std::string_view model,
                   const Cancellation& cancellation);

  // For the follower. Neither blocks.
  void OnRequest(uint64_t position, const records::LogRecord& record);
  void OnAnswer(const records::LogRecord& record);

 private:
  PublishRequests& requests_;
  const ReplicaState& state_;
  Outbox& outbox_;
  const Roster& roster_;
  Cancellation stopping_;

  std::mutex mutex_;
  // For this server's requests, by their positions and then by who answered.
  std::map<uint64_t, std::map<uint64_t, absl::Status>> answers_;
  WorkerPool pool_{{.name = "log-publish", .threads = 4}};
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_REPLICATION_PUBLISH_RELAY_H_
