#include "server/replication/transfers.h"

#include "base/status.h"
#include "storage/kv/bytes.h"

namespace snapgraph {

uint64_t ExtendChecksum(uint64_t checksum, const records::LogRecord::Chunk& chunk) {
  return KeyDigest::Of(chunk.entry(), KeyDigest::Of(chunk.build(), checksum).low).low;
}

absl::Status TransferAbandoned() {
  return absl::UnavailableError(
      "the other servers lost touch with this one, and dropped what it had sent; retry");
}

void Transfers::Offer(uint64_t number, std::shared_ptr<const Build> build) {
  const std::lock_guard lock(mutex_);
  offers_[number] = std::move(build);
}

void Transfers::Withdraw(uint64_t number) {
  const std::lock_guard lock(mutex_);
  offers_.erase(number);
}

absl::Status Transfers::Begin(const Key& key, const records::LogRecord::Chunk& chunk) {
  Transfer& transfer = open_[key];
  transfer.view = store_.database().Latest();
  transfer.column_of = chunk.column_of();
  if (key.first == self_) {
    const std::lock_guard lock(mutex_);
    if (const auto found = offers_.find(key.second); found != offers_.end())
      transfer.offered = found->second;
  }
  if (transfer.offered || chunk.generation() == 0) return absl::OkStatus();
  absl::StatusOr<std::unique_ptr<BuildReceiver>> receiver = store_.ReceiveBuild(chunk.generation());
  if (absl::IsAlreadyExists(receiver.status())) return absl::OkStatus();
  SG_ASSIGN_OR_RETURN(transfer.receiver, std::move(receiver));
  return absl::OkStatus();
}

absl::StatusOr<bool> Transfers::Add(uint64_t sender, const records::LogRecord::Chunk& chunk) {
  if (HasUnknownFields(chunk)) return WrittenByNewerVersion("a record in the log");
  const Key key(sender, chunk.transfer());
  if (!open_.contains(key)) {
    if (chunk.index() != 0) return false;
    SG_RETURN_IF_ERROR(Begin(key, chunk));
  }
  Transfer& transfer = open_.at(key);
  if (chunk.index() != transfer.chunks) return chunk.index() < transfer.chunks;
  ++transfer.chunks;
  transfer.checksum = ExtendChecksum(transfer.checksum, chunk);
  transfer.entry += chunk.entry();
  if (transfer.receiver) SG_RETURN_IF_ERROR(transfer.receiver->Add(chunk.build()));
  return true;
}

absl::Status Transfers::NoteRemovals(const records::LogEntry& entry) {
  for (auto& [key, transfer] : open_) {
    if (transfer.column_of != entry.graph() || !RemovesNodes(entry.batch())) continue;
    SG_ASSIGN_OR_RETURN(const Batch batch, DecodeBatch(entry.batch()));
    for (const Mutation& mutation : batch.mutations) {
      if (mutation.type == Mutation::Type::kRemoveNode)
        transfer.removed.emplace_back(mutation.node);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::optional<StagedEntry>> Transfers::Close(uint64_t sender,
                                                            records::LogRecord::Change& change) {
  auto closed = open_.extract(Key(sender, change.transfer()));
  std::optional<StagedEntry> staged;
  if (!closed || closed.mapped().checksum != change.checksum()) return staged;
  Transfer& transfer = closed.mapped();
  staged = StagedEntry{std::move(*change.mutable_entry()), transfer.offered};
  if (!transfer.entry.empty() && !ParseRecord(transfer.entry, staged->entry))
    return Damaged("an entry in the log does not decode");
  for (std::string& key : transfer.removed)
    staged->entry.mutable_publish_column()->add_left_out(std::move(key));
  if (transfer.receiver) {
    SG_ASSIGN_OR_RETURN(staged->build, transfer.receiver->Finish(staged->entry));
  }
  return staged;
}

std::vector<Transfers::Key> Transfers::Orphans(absl::FunctionRef<bool(uint64_t)> is_live) const {
  const std::lock_guard lock(mutex_);
  std::vector<Key> orphans;
  for (const auto& [key, transfer] : open_) {
    if (key.first == self_ ? !offers_.contains(key.second) : !is_live(key.first))
      orphans.push_back(key);
  }
  return orphans;
}

}  // namespace snapgraph
