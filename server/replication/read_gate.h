#ifndef SNAPGRAPH_SERVER_REPLICATION_READ_GATE_H_
#define SNAPGRAPH_SERVER_REPLICATION_READ_GATE_H_

#include <atomic>
#include <functional>
#include <mutex>
#include <vector>

#include "absl/status/status.h"
#include "server/replication/outbox.h"
#include "server/replication/replica_state.h"
#include "server/runtime/cluster.h"

namespace snapgraph {

// Holds a read back until the store is as fresh as it asks.
//
// The proof is a record of this server's that was sent after the read arrived, and has been
// applied. If there is none, the waiting reads share a barrier. Asking Kafka for the log's end
// would be cheaper, but a broker that has lost its lead without knowing it gives an old one.
// Thread-safe.
class ReadGate {
 public:
  ReadGate(ReplicaState& state, Outbox& outbox) : state_(state), outbox_(outbox) {}

  // As in Cluster.
  bool IsFresh(const Freshness& freshness);
  void Await(const Freshness& freshness, std::function<void(const absl::Status&)> done);

  // Call it after records were applied, and ten times a second.
  void Update();

 private:
  using Clock = ReplicaState::Clock;

  struct Waiter {
    Freshness freshness;
    Clock::time_point arrival;
    std::function<void(const absl::Status&)> done;
  };

  bool Passes(const Freshness& freshness, Clock::time_point arrival) const;
  void SendBarrier();

  ReplicaState& state_;
  Outbox& outbox_;
  std::atomic<Clock::time_point> barrier_sent_ = ReplicaState::kNever;
  std::mutex mutex_;
  std::vector<Waiter> waiters_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_REPLICATION_READ_GATE_H_
