#include "server/replication/appender.h"

#include <algorithm>
#include <deque>
#include <thread>
#include <utility>

#include "base/status.h"
#include "storage/bulk/shipment.h"

namespace snapgraph {
namespace {

constexpr size_t kChunkBytes = size_t{512} << 10;
constexpr size_t kLargestWholeEntry = KafkaProducer::kMaxValueBytes - 1000;

// The same on every server, so that an attempt on one finds the attempt on another.
uint64_t CallOf(const records::LogEntry& entry) {
  if (entry.has_batch()) return 0;
  if (CallScope::id() == 0) return entry.id();
  return KeyDigest::Of(entry.graph() + static_cast<char>(entry.change_case()), CallScope::id()).low;
}

// A client that names its call can go on at another server. Other work has only this one.
bool IsPatient() { return CallScope::id() == 0; }

}  // namespace

// Sends one transfer's chunks, each when the last has come back.
class Appender::Transfer {
 public:
  Transfer(Appender& appender, const StagedEntry& staged, const Cancellation& cancellation)
      : appender_(appender),
        staged_(staged),
        cancellation_(cancellation),
        number_(++appender.transfers_) {
    appender_.parts_.transfers.Offer(number_, staged.build);
  }
  Transfer(const Transfer&) = delete;
  ~Transfer() { appender_.parts_.transfers.Withdraw(number_); }

  absl::Status SendBuild() {
    return ShipBuild(appender_.parts_.database, *staged_.build, kChunkBytes,
                     [&](std::string_view piece) { return Send(piece, {}); });
  }

  absl::Status SendEntry() {
    const std::string bytes = staged_.entry.SerializeAsString();
    for (size_t first = 0; first < bytes.size(); first += kChunkBytes)
      SG_RETURN_IF_ERROR(Send({}, std::string_view(bytes).substr(first, kChunkBytes)));
    return absl::OkStatus();
  }

  void Name(records::LogRecord::Change& change) const {
    if (chunks_ == 0) return;
    change.set_transfer(number_);
    change.set_checksum(checksum_);
  }

 private:
  absl::Status Send(std::string_view build, std::string_view entry) {
    records::LogRecord record;
    records::LogRecord::Chunk& chunk = *record.mutable_chunk();
    chunk.set_transfer(number_);
    chunk.set_index(chunks_);
    chunk.mutable_build()->assign(build);
    chunk.mutable_entry()->assign(entry);
    if (chunks_++ == 0 && staged_.build) {
      chunk.set_generation(staged_.build->generation->id());
      if (staged_.entry.has_publish_column()) chunk.set_column_of(staged_.entry.graph());
    }
    checksum_ = ExtendChecksum(checksum_, chunk);
    SG_ASSIGN_OR_RETURN(const Applied applied,
                        appender_.Submit(record, staged_.build && IsPatient(), cancellation_));
    LetOthersCatchUp(applied.position);
    return absl::OkStatus();
  }

  // The others have to write what this server only reads, and their callers wait behind it.
  void LetOthersCatchUp(uint64_t position) {
    constexpr size_t kChunksAhead = 4;
    recent_.push_back(position);
    if (recent_.size() <= kChunksAhead) return;
    const auto is_behind = [&](const Roster::Member& member) {
      return member.id() != appender_.self() && member.heartbeat().is_ready() &&
             member.applied() < recent_.front();
    };
    for (int waits = 0;
         waits < 100 && std::ranges::any_of(appender_.parts_.roster.Live(), is_behind); ++waits)
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    recent_.pop_front();
  }

  Appender& appender_;
  const StagedEntry& staged_;
  const Cancellation& cancellation_;
  const uint64_t number_;
  uint64_t chunks_ = 0;
  uint64_t checksum_ = 0;
  std::deque<uint64_t> recent_;
};

// With patience it outlasts an outage of a minute, so the record must be safe to repeat.
absl::StatusOr<Applied> Appender::Submit(const records::LogRecord& record, bool is_patient,
                                         const Cancellation& cancellation) const {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (true) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    absl::StatusOr<Applied> applied = parts_.outbox.Submit(record);
    if (!absl::IsUnavailable(applied.status()) || applied.status() == TransferAbandoned() ||
        !is_patient || is_stopped_ || std::chrono::steady_clock::now() > deadline)
      return applied;
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
}

absl::StatusOr<GenerationId> Appender::NewGeneration(const Cancellation& cancellation) {
  records::LogRecord barrier;
  barrier.mutable_barrier();
  SG_ASSIGN_OR_RETURN(const Applied applied, Submit(barrier, IsPatient(), cancellation));
  return applied.position;
}

std::vector<absl::StatusOr<Receipt>> Appender::AppendBatches(std::span<records::LogEntry> entries) {
  std::vector<absl::StatusOr<Receipt>> outcomes;
  while (!entries.empty()) {
    // Kafka would send and sync many small records one by one.
    records::LogRecord record;
    size_t count = 0;
    for (size_t bytes = 0; count < std::min(entries.size(), kEntriesPerRecord); ++count) {
      bytes += entries[count].ByteSizeLong() + 8;
      if (bytes > kLargestWholeEntry) break;
      *record.mutable_batches()->add_entries() = std::move(entries[count]);
    }
    if (count == 0) {
      StagedEntry staged{std::move(entries[count++])};
      const absl::StatusOr<Committed> done = Append(staged, absl::OkStatus, Cancellation());
      outcomes.push_back(done.ok() ? absl::StatusOr<Receipt>(done->receipt) : done.status());
    } else if (const absl::StatusOr<Applied> applied = parts_.outbox.Submit(std::move(record));
               applied.ok()) {
      outcomes.insert(outcomes.end(), applied->receipts.begin(), applied->receipts.end());
    } else {
      outcomes.insert(outcomes.end(), count, applied.status());
    }
    entries = entries.subspan(count);
  }
  return outcomes;
}

absl::StatusOr<Committed> Appender::Append(StagedEntry& staged,
                                           absl::FunctionRef<absl::Status()> finish,
                                           const Cancellation& cancellation) {
  records::LogRecord record;
  records::LogRecord::Change& change = *record.mutable_change();
  change.set_call(CallOf(staged.entry));
  Transfer transfer(*this, staged, cancellation);
  if (staged.build) SG_RETURN_IF_ERROR(transfer.SendBuild());
  SG_RETURN_IF_ERROR(finish());
  if (staged.entry.ByteSizeLong() > kLargestWholeEntry) {
    SG_RETURN_IF_ERROR(transfer.SendEntry());
  } else {
    *change.mutable_entry() = staged.entry;
  }
  transfer.Name(change);
  SG_ASSIGN_OR_RETURN(Applied applied, Submit(record, staged.build && IsPatient(), cancellation));
  return std::move(applied.committed);
}

bool Appender::IsRepeat(const records::LogEntry& entry) const {
  return parts_.repeats.HasCall(CallOf(entry));
}

absl::Status Appender::KeepSignature(records::LogRecord::KeepSignature signature) {
  records::LogRecord record;
  *record.mutable_keep_signature() = std::move(signature);
  return parts_.outbox.Submit(std::move(record)).status();
}

absl::StatusOr<uint64_t> Appender::StartJob(const JobRecord& record) {
  records::LogRecord start;
  *start.mutable_start_job() = ToMessage(record);
  SG_ASSIGN_OR_RETURN(const Applied applied, parts_.outbox.Submit(std::move(start)));
  return applied.position;
}

absl::Status Appender::EndJob(uint64_t id, const JobRecord::End& end) {
  return parts_.outbox.Submit(EndJobRecord(id, end)).status();
}

records::LogRecord EndJobRecord(uint64_t id, const JobRecord::End& end) {
  records::LogRecord record;
  record.mutable_end_job()->set_id(id);
  *record.mutable_end_job()->mutable_end() = ToMessage(end);
  return record;
}

}  // namespace snapgraph
