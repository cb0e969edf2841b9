#ifndef SNAPGRAPH_SERVER_REPLICATION_REPEAT_FILTER_H_
#define SNAPGRAPH_SERVER_REPLICATION_REPEAT_FILTER_H_

#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "storage/cluster.pb.h"
#include "storage/commit/shared_log.h"

namespace snapgraph {

// For a change that was applied or rejected before this server last started.
absl::Status OutcomeUnknown();

// Tells which records repeat earlier ones. Its verdicts depend on the log alone, so all servers
// drop the same ones. One thread at a time, except that any may ask HasCall().
class RepeatFilter {
 public:
  // Goes back to a checkpoint. It keeps the outcomes that it knows.
  void Load(const records::Membership& membership);
  void Save(records::Membership& membership) const;

  // False for a record that Kafka took twice, or after a later one of its sender.
  bool Admit(const records::LogRecord& record, uint64_t position);

  // The last 4,096 calls are remembered.
  bool HasCall(uint64_t call) const;
  void AddCall(uint64_t call);

  // Outcomes are kept in memory only, so after a restart another server must give them.
  void SetOutcome(uint64_t call, const absl::StatusOr<Committed>& outcome);
  absl::StatusOr<Committed> OutcomeOf(uint64_t call) const;

 private:
  std::map<uint64_t, records::Membership::Sender> senders_;

  mutable std::mutex mutex_;
  std::deque<uint64_t> calls_;
  absl::flat_hash_map<uint64_t, absl::StatusOr<Committed>> outcomes_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_REPLICATION_REPEAT_FILTER_H_
