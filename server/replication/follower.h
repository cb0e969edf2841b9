#ifndef SNAPGRAPH_SERVER_REPLICATION_FOLLOWER_H_
#define SNAPGRAPH_SERVER_REPLICATION_FOLLOWER_H_

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "server/kafka/consumer.h"
#include "server/replication/outbox.h"
#include "server/replication/publish_relay.h"
#include "server/replication/purges.h"
#include "server/replication/read_gate.h"
#include "server/replication/repeat_filter.h"
#include "server/replication/roster.h"
#include "server/replication/transfers.h"
#include "server/runtime/jobs.h"
#include "storage/store.h"

namespace snapgraph {

// Applies the log's records to this server, in order.
//
// Each graph stores its position with its data. The checkpoint, which is saved every two seconds,
// may be earlier: whatever is applied again from there has no second effect.
class Follower {
 public:
  struct Parts {
    Store& store;
    Jobs& jobs;
    ReplicaState& state;
    Outbox& outbox;
    ReadGate& gate;
    Roster& roster;
    RepeatFilter& repeats;
    Transfers& transfers;
    Purges& purges;
    PublishRelay& publishes;
  };

  explicit Follower(const Parts& parts) : parts_(parts) {}

  // Follows the log until a stop or an error. The consumer must begin at the checkpoint's own
  // record. FAILED_PRECONDITION if the log is not the store's, or needs a newer program. After any
  // other error it can be called again, with the stored checkpoint.
  absl::Status Follow(KafkaConsumer& consumer, const records::Membership& checkpoint,
                      const std::stop_token& stop);

  // Any thread may call it.
  absl::Status SaveCheckpoint();

 private:
  // A record of this server's, to confirm once all before it are applied.
  struct Own {
    uint64_t sequence = 0;
    absl::StatusOr<Applied> outcome;
  };

  // Batches of one graph, which share a commit.
  struct Run {
    std::vector<records::LogEntry> entries;
    std::vector<std::optional<size_t>> own;  // Their places in own_.
  };

  absl::Status ReadSome(KafkaConsumer& consumer);
  absl::Status Take(const KafkaMessage& message);
  absl::Status Dispatch(records::LogRecord& record, uint64_t position);
  absl::StatusOr<Committed> ApplyRecord(records::LogRecord& record, uint64_t position);
  absl::StatusOr<Committed> ApplyChange(records::LogRecord& record, uint64_t position);
  absl::StatusOr<Committed> HoldLease(const records::LogRecord& record, uint64_t position);
  absl::Status Gather(records::LogRecord::Batches& batches, uint64_t position,
                      std::optional<size_t> own);
  void Hear(const records::LogRecord& record);
  absl::Status Flush();
  records::Membership Checkpoint() const;
  absl::Status Save();

  const Parts parts_;

  std::timed_mutex mutex_;     // Held while records are applied.
  records::Membership place_;  // Only its position and its founding are kept up.
  bool is_verified_ = false;
  std::set<uint64_t> strangers_;  // Other clusters, whose records are passed over.
  std::optional<records::Membership> before_transfers_;  // The checkpoint while any is open.
  ReplicaState::Clock::time_point saved_;
  std::map<std::string, Run> runs_;
  std::vector<Own> own_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_REPLICATION_FOLLOWER_H_
