#ifndef SNAPGRAPH_SERVER_REPLICATION_APPENDER_H_
#define SNAPGRAPH_SERVER_REPLICATION_APPENDER_H_

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "server/replication/outbox.h"
#include "server/replication/repeat_filter.h"
#include "server/replication/roster.h"
#include "server/replication/transfers.h"
#include "server/runtime/jobs.h"
#include "storage/commit/shared_log.h"

namespace snapgraph {

// Makes records of what the store and the jobs want in the log. Thread-safe.
class Appender final : public SharedLog, public SharedJobs {
 public:
  struct Parts {
    const Database& database;
    const ReplicaState& state;
    Outbox& outbox;
    Transfers& transfers;
    const RepeatFilter& repeats;
    const Roster& roster;
  };

  explicit Appender(const Parts& parts) : parts_(parts) {}

  void SetRevisionFloor(uint64_t floor) { revision_floor_ = floor; }
  // Ends the retries.
  void Stop() { is_stopped_ = true; }

  uint64_t revision_floor() const override { return revision_floor_; }
  absl::StatusOr<GenerationId> NewGeneration(const Cancellation& cancellation) override;
  std::vector<absl::StatusOr<Receipt>> AppendBatches(std::span<records::LogEntry> entries) override;
  absl::StatusOr<Committed> Append(StagedEntry& staged, absl::FunctionRef<absl::Status()> finish,
                                   const Cancellation& cancellation) override;
  bool IsRepeat(const records::LogEntry& entry) const override;
  absl::Status KeepSignature(records::LogRecord::KeepSignature signature) override;

  uint64_t self() const override { return parts_.outbox.self(); }
  absl::StatusOr<uint64_t> StartJob(const JobRecord& record) override;
  absl::Status EndJob(uint64_t id, const JobRecord::End& end) override;

 private:
  class Transfer;

  absl::StatusOr<Applied> Submit(const records::LogRecord& record, bool is_patient,
                                 const Cancellation& cancellation) const;

  const Parts parts_;
  std::atomic<uint64_t> revision_floor_ = 0;
  std::atomic<uint64_t> transfers_ = 0;
  std::atomic<bool> is_stopped_ = false;
};

records::LogRecord EndJobRecord(uint64_t id, const JobRecord::End& end);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_REPLICATION_APPENDER_H_
