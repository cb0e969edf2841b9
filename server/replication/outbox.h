#ifndef SNAPGRAPH_SERVER_REPLICATION_OUTBOX_H_
#define SNAPGRAPH_SERVER_REPLICATION_OUTBOX_H_

#include <atomic>
#include <cstdint>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "base/random_id.h"
#include "server/kafka/producer.h"
#include "server/replication/replica_state.h"
#include "storage/cluster.pb.h"
#include "storage/commit/shared_log.h"

namespace snapgraph {

// What came of a record when this server applied it.
struct Applied {
  uint64_t position = 0;
  Committed committed;
  std::vector<absl::StatusOr<Receipt>> receipts;  // Of a record of batches.
};

// Appends this server's records to the log, and tracks each until it has been read back. Only that
// counts as its acknowledgement: Kafka shows a record once all in-sync replicas have it.
// Thread-safe.
class Outbox {
 public:
  Outbox(std::unique_ptr<KafkaProducer> producer, ReplicaState& state)
      : producer_(std::move(producer)), state_(state) {}

  uint64_t self() const { return self_; }

  // Nothing is sent before this, so that no record goes to a topic that is not the cluster's.
  void Open(uint64_t cluster);
  bool is_open() const { return cluster_ != 0; }
  // Fails what is waiting, gives what was sent a moment to arrive, and sends no more.
  void Close();

  // Never blocks.
  void Send(records::LogRecord record);
  // Returns once this server has applied it. It refuses if the server is not ready.
  absl::StatusOr<Applied> Submit(records::LogRecord record);

  // The follower has read this record. No earlier one can be applied from now on.
  void Confirm(uint64_t sequence, absl::StatusOr<Applied> outcome);

  // Call it often. It fails the records that Kafka did not take, and all if the server is stuck.
  void Poll();

  // Whether Kafka has had a record for two seconds, and has neither taken nor refused it.
  bool is_backed_up() const;

 private:
  struct Pending {
    ReplicaState::Clock::time_point sent;
    std::optional<std::promise<absl::StatusOr<Applied>>> waiter;
    bool is_reported = false;
  };

  absl::StatusOr<Pending*> Produce(records::LogRecord& record);
  static void Fail(Pending& pending, const absl::Status& cause);

  const uint64_t self_ = RandomId();
  const std::unique_ptr<KafkaProducer> producer_;
  ReplicaState& state_;

  mutable std::mutex mutex_;
  std::atomic<uint64_t> cluster_ = 0;
  uint64_t sequence_ = 0;
  std::map<uint64_t, Pending> pending_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_REPLICATION_OUTBOX_H_
