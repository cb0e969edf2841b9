#include "server/replication/follower.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/log.h"
#include "base/reason.h"
#include "base/status.h"
#include "server/replication/appender.h"
#include "server/replication/log_topic.h"
#include "storage/kv/bytes.h"
#include "storage/local/membership.h"

namespace snapgraph {
namespace {

using records::LogRecord;

constexpr std::chrono::seconds kCheckpointPeriod(2);

// Whether a record's error is its own result, and not a failure of this server's.
bool IsRejection(const absl::Status& status) {
  return !IsLocalFailure(status) || status == TransferAbandoned() ||
         ReasonOf(status) == kUnconfirmed;
}

void Raise(std::atomic<uint64_t>& position, uint64_t to) {
  position = std::max(position.load(), to);
}

}  // namespace

absl::Status Follower::Follow(KafkaConsumer& consumer, const records::Membership& checkpoint,
                              const std::stop_token& stop) {
  {
    const std::lock_guard lock(mutex_);
    place_ = checkpoint;
    parts_.repeats.Load(checkpoint);
    parts_.state.checkpoint = checkpoint.position();
    Raise(parts_.state.visible, checkpoint.position());
  }
  absl::Status status;
  while (status.ok() && !stop.stop_requested()) status = ReadSome(consumer);

  const std::lock_guard lock(mutex_);
  if (is_verified_) Save().IgnoreError();  // An earlier one serves as well.
  parts_.state.is_following = is_verified_ = false;
  parts_.transfers.Clear();
  before_transfers_.reset();
  runs_.clear();
  own_.clear();
  return status;
}

absl::Status Follower::ReadSome(KafkaConsumer& consumer) {
  SG_ASSIGN_OR_RETURN(const std::vector<KafkaMessage> messages,
                      consumer.Poll(std::chrono::milliseconds(100), 10'000));
  if (messages.empty()) return absl::OkStatus();

  const std::lock_guard lock(mutex_);
  parts_.state.last_read = ReplicaState::Clock::time_point::max();
  absl::Status status;
  for (size_t i = 0; i < messages.size() && status.ok(); ++i) status = Take(messages[i]);
  if (status.ok()) status = Flush();
  const ReplicaState::Clock::time_point now = parts_.state.last_read = ReplicaState::Clock::now();
  if (!status.ok()) {
    is_verified_ = false;  // place_ is ahead of the store, and must not be saved.
    return status;
  }
  if (now - saved_ < kCheckpointPeriod) return absl::OkStatus();
  if (const int64_t earliest = consumer.earliest(); earliest >= 0)
    Raise(parts_.state.log_start, PositionOf(place_.founding(), earliest));
  return Save();
}

absl::Status Follower::Take(const KafkaMessage& message) {
  const uint64_t position = PositionOf(place_.founding(), message.offset);
  const std::string& bytes = *message.value;
  if (!is_verified_) {
    if (position != place_.position() || HashOfRecord(bytes) != place_.record_hash())
      return AnotherLog();
    Raise(parts_.state.applied, position);
    parts_.state.is_following = is_verified_ = true;
    parts_.outbox.Open(place_.cluster());
    return absl::OkStatus();
  }
  if (position != place_.position() + 1) {
    return Error(absl::StatusCode::kFailedPrecondition,
                 "the log lacks position %d; its topic must have no compaction and no other writer",
                 place_.position() + 1);
  }

  LogRecord record;
  const bool is_record = ParseRecord(bytes, record) && record.cluster() != 0 &&
                         record.sender() != 0 && record.sequence() != 0;
  if (!is_record) {
    // No server wrote it, so passing over it loses nothing.
    Log(Severity::kWarning, "foreign_message", {{"offset", std::to_string(message.offset)}});
  } else if (!record.has_founding()) {  // One that came second.
    if (record.cluster() == place_.cluster()) {
      SG_RETURN_IF_ERROR(Dispatch(record, position));
    } else if (strangers_.insert(record.cluster()).second) {
      // The topic may have been made anew. If it still has the checkpoint, this is a stray record.
      return absl::UnavailableError("the log has a record of another cluster, and is checked anew");
    }
  }
  place_.set_position(position);
  place_.set_record_hash(HashOfRecord(bytes));
  return absl::OkStatus();
}

absl::Status Follower::Dispatch(LogRecord& record, uint64_t position) {
  if (HasUnknownFields(record) || HasUnknownFields(record.change()))
    return WrittenByNewerVersion("a record in the log");
  if (!record.has_batches() && !record.has_barrier() && !record.has_heartbeat())
    SG_RETURN_IF_ERROR(Flush());
  if (record.has_chunk() && parts_.transfers.empty()) before_transfers_ = Checkpoint();
  if (!parts_.repeats.Admit(record, position)) return absl::OkStatus();
  if (position > parts_.state.applied) Hear(record);

  std::optional<size_t> own;
  if (record.sender() == parts_.outbox.self()) {
    own = own_.size();
    own_.push_back({record.sequence(), Applied{position}});
  }
  if (record.has_batches()) return Gather(*record.mutable_batches(), position, own);

  absl::StatusOr<Committed> outcome = ApplyRecord(record, position);
  if (!IsRejection(outcome.status())) return outcome.status();
  if (own)
    own_[*own].outcome =
        outcome.ok() ? absl::StatusOr<Applied>({position, *std::move(outcome)}) : outcome.status();
  return absl::OkStatus();
}

absl::Status Follower::Gather(LogRecord::Batches& batches, uint64_t position,
                              std::optional<size_t> own) {
  if (HasUnknownFields(batches)) return WrittenByNewerVersion("a record in the log");
  for (size_t index = 0; records::LogEntry & entry : *batches.mutable_entries()) {
    entry.set_position(EntryPosition(position, index++));
    SG_RETURN_IF_ERROR(parts_.transfers.NoteRemovals(entry));
    Run& run = runs_[entry.graph()];
    run.entries.push_back(std::move(entry));
    run.own.push_back(own);
  }
  return absl::OkStatus();
}

void Follower::Hear(const LogRecord& record) {
  parts_.roster.Hear(record);
  if (!record.has_heartbeat()) return;
  if (record.sender() != parts_.outbox.self()) {
    const records::Heartbeat& beat = record.heartbeat();
    for (const records::Heartbeat::Job& job : beat.running_jobs())
      parts_.jobs.SetProgress(job.id(), job.progress());
    parts_.store.leases().Renew(
        {beat.leases_in_use().data(), static_cast<size_t>(beat.leases_in_use_size())});
    return;
  }

  // Any server may end what a dead one has left. The log's order decides among them.
  if (!parts_.state.is_ready()) return;
  const auto is_live = std::bind_front(&Roster::IsLive, &parts_.roster);
  for (const auto& [id, end] : parts_.jobs.Orphans(is_live))
    parts_.outbox.Send(EndJobRecord(id, end));
  for (const auto& [sender, number] : parts_.transfers.Orphans(is_live)) {
    LogRecord abandon;
    abandon.mutable_abandon_transfer()->set_sender(sender);
    abandon.mutable_abandon_transfer()->set_transfer(number);
    parts_.outbox.Send(std::move(abandon));
  }
}

absl::StatusOr<Committed> Follower::ApplyRecord(LogRecord& record, uint64_t position) {
  if (!record.has_barrier() && !record.has_heartbeat() && !record.has_chunk())
    Raise(parts_.state.visible, position);
  switch (record.content_case()) {
    case LogRecord::kFounding:
    case LogRecord::kBatches:
    case LogRecord::kBarrier:
    case LogRecord::kHeartbeat:
      break;
    case LogRecord::kChange:
      return ApplyChange(record, position);
    case LogRecord::kChunk: {
      SG_ASSIGN_OR_RETURN(const bool is_open,
                          parts_.transfers.Add(record.sender(), record.chunk()));
      if (!is_open) return TransferAbandoned();
      if (record.sender() != parts_.outbox.self() && record.chunk().index() % 2 == 1 &&
          parts_.state.is_ready()) {
        LogRecord progress;  // The sender waits for it.
        progress.mutable_barrier();
        parts_.outbox.Send(std::move(progress));
      }
      break;
    }
    case LogRecord::kAbandonTransfer:
      parts_.transfers.Abandon(
          {record.abandon_transfer().sender(), record.abandon_transfer().transfer()});
      break;
    case LogRecord::kStartJob:
      SG_RETURN_IF_ERROR(parts_.jobs.Add(FromMessage(position, record.start_job())));
      break;
    case LogRecord::kEndJob:
      SG_RETURN_IF_ERROR(
          parts_.jobs.End(record.end_job().id(), FromMessage(record.end_job().end())));
      break;
    case LogRecord::kKeepSignature: {
      const LogRecord::KeepSignature& kept = record.keep_signature();
      SG_RETURN_IF_ERROR(parts_.store.signature_history().Put(kept.graph(), kept.topic(),
                                                              {kept.revision(), kept.signature()}));
      break;
    }
    case LogRecord::kHoldLease:
      return HoldLease(record, position);
    case LogRecord::kReleaseLease:
      parts_.store.leases().Release(record.release_lease());
      break;
    case LogRecord::kPurge:
      parts_.purges.Add(position, record.purge().graph());
      break;
    case LogRecord::kPublishModel:
      parts_.publishes.OnRequest(position, record);
      break;
    case LogRecord::kAnswer:
      parts_.publishes.OnAnswer(record);
      break;
    case LogRecord::kForgetMember:
      parts_.roster.Forget(record.forget_member());
      break;
    case LogRecord::CONTENT_NOT_SET:
      return WrittenByNewerVersion("a record in the log");
  }
  return Committed();
}

absl::StatusOr<Committed> Follower::ApplyChange(LogRecord& record, uint64_t position) {
  LogRecord::Change& change = *record.mutable_change();
  const uint64_t call = change.call();
  if (call != 0 && parts_.repeats.HasCall(call)) {
    parts_.transfers.Abandon({record.sender(), change.transfer()});
    return parts_.repeats.OutcomeOf(call);
  }
  std::optional<StagedEntry> staged;
  if (change.transfer() == 0) {
    staged = StagedEntry{std::move(*change.mutable_entry())};
  } else {
    SG_ASSIGN_OR_RETURN(staged, parts_.transfers.Close(record.sender(), change));
    if (!staged) return TransferAbandoned();
  }
  if (call != 0) parts_.repeats.AddCall(call);

  records::LogEntry& entry = staged->entry;
  entry.set_position(EntryPosition(position));
  SG_RETURN_IF_ERROR(parts_.transfers.NoteRemovals(entry));
  SG_ASSIGN_OR_RETURN(const bool is_applied, parts_.store.committer().HasPassed(entry));
  if (is_applied) return OutcomeUnknown();
  absl::StatusOr<Committed> outcome =
      parts_.store.committer().FollowOne(entry, staged->build.get());
  if (call != 0 && !IsLocalFailure(outcome.status())) parts_.repeats.SetOutcome(call, outcome);
  return outcome;
}

absl::StatusOr<Committed> Follower::HoldLease(const LogRecord& record, uint64_t position) {
  const LogRecord::HoldLease& lease = record.hold_lease();
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, parts_.store.Pin(lease.graph()));
  Committed held{.after = std::make_shared<const GraphRecord>(snapshot->record)};
  // An old lease may have run out long ago, which the log does not tell.
  const bool is_new = record.sender() == parts_.outbox.self() || parts_.state.reads_news();
  // When the log is read again, the graph may be past the revision that the others hold.
  if (is_new && snapshot->record.position < EntryPosition(position))
    parts_.store.leases().Hold(lease.id(), std::move(snapshot),
                               std::chrono::milliseconds(lease.idle()));
  return held;
}

absl::Status Follower::Flush() {
  for (auto& [graph, run] : std::exchange(runs_, {})) {
    Raise(parts_.state.visible, run.entries.back().position() / kEntriesPerRecord);
    const std::vector<absl::StatusOr<Receipt>> outcomes =
        parts_.store.committer().Follow(run.entries, nullptr);
    for (size_t i = 0; i < outcomes.size(); ++i) {
      if (IsLocalFailure(outcomes[i].status())) return outcomes[i].status();
      if (run.own[i]) own_[*run.own[i]].outcome->receipts.push_back(outcomes[i]);
    }
  }
  Raise(parts_.state.applied, place_.position());
  for (Own& own : std::exchange(own_, {}))
    parts_.outbox.Confirm(own.sequence, std::move(own.outcome));
  parts_.gate.Update();
  return absl::OkStatus();
}

records::Membership Follower::Checkpoint() const {
  records::Membership checkpoint = place_;
  parts_.repeats.Save(checkpoint);
  return checkpoint;
}

// Requires mutex_. A restart loses the open transfers, so it must go on from before them.
absl::Status Follower::Save() {
  records::Membership checkpoint = parts_.transfers.empty() ? Checkpoint() : *before_transfers_;
  parts_.roster.Save(checkpoint);
  parts_.purges.Save(checkpoint);
  SG_RETURN_IF_ERROR(SaveMembership(parts_.store.database(), checkpoint));
  parts_.state.checkpoint = checkpoint.position();
  saved_ = ReplicaState::Clock::now();
  return absl::OkStatus();
}

absl::Status Follower::SaveCheckpoint() {
  const std::unique_lock lock(mutex_, ReplicaState::kLongestLag);
  return lock && is_verified_ ? Save() : parts_.state.NotReady();
}

}  // namespace snapgraph
