#include "storage/receipts.h"

#include <array>

#include "base/reason.h"
#include "base/text.h"
#include "storage/bytes.h"

namespace snapgraph {
namespace {

constexpr std::array kStoredFields = {&Receipt::revision,      &Receipt::nodes_added,
                                      &Receipt::nodes_removed, &Receipt::nodes_changed,
                                      &Receipt::edges_added,   &Receipt::edges_removed,
                                      &Receipt::edges_changed};

// Only a hash is kept, since the batch may name a node that is later erased.
uint64_t Fingerprint(const Batch& batch) {
  std::string bytes;
  for (const Mutation& mutation : batch.mutations) {
    bytes += static_cast<char>(mutation.type);
    AppendText(mutation.node, bytes);
    AppendText(mutation.target, bytes);
    AppendFloat(mutation.weight, bytes);
  }
  return HashKey(bytes);
}

}  // namespace

Receipts::Receipts(const Snapshot& base, std::chrono::system_clock::time_point now)
    : base_(base),
      today_(static_cast<uint32_t>(
          std::chrono::floor<std::chrono::days>(now).time_since_epoch().count())) {}

absl::StatusOr<std::optional<Receipt>> Receipts::Find(const Batch& batch) const {
  if (batch.request_id.empty()) return std::optional<Receipt>();
  const GenerationId generation = base_.record.generation;
  const KeyDigest id = KeyDigest::Of(batch.request_id, generation);
  std::string stored;
  if (const auto found = added_.find(id); found != added_.end()) stored = found->second;
  // Tomorrow is for a clock that was set back across midnight.
  const std::array keys = {ReceiptKey(generation, today_ - 1, id),
                           ReceiptKey(generation, today_, id),
                           ReceiptKey(generation, today_ + 1, id)};
  SG_RETURN_IF_ERROR(
      base_.view->Get(Family::kReceipts, keys, [&](size_t, std::optional<std::string_view> value) {
        if (value) stored = *value;
        return absl::OkStatus();
      }));
  if (stored.empty()) return std::optional<Receipt>();

  ByteReader reader(stored);
  const uint64_t fingerprint = reader.Varint();
  Receipt receipt{.repeated = true};
  for (const auto field : kStoredFields) receipt.*field = reader.Varint();
  if (!reader.finished()) return Damaged("a receipt does not decode");
  if (fingerprint == Fingerprint(batch)) return std::optional(receipt);
  return WithReason(kRequestIdReused,
                    InvalidArgument("request id %s belongs to another batch, applied at revision "
                                    "%d; give each batch its own id",
                                    Quoted(batch.request_id), receipt.revision));
}

void Receipts::Add(const Batch& batch, const Receipt& receipt) {
  if (batch.request_id.empty()) return;
  std::string& bytes = added_[KeyDigest::Of(batch.request_id, base_.record.generation)];
  AppendVarint(Fingerprint(batch), bytes);
  for (const auto field : kStoredFields) AppendVarint(receipt.*field, bytes);
}

void Receipts::Finish(std::vector<Database::Change>& changes) {
  for (auto& [id, bytes] : added_) {
    changes.push_back(
        {Family::kReceipts, ReceiptKey(base_.record.generation, today_, id), std::move(bytes)});
  }
  base_.revision->generation->ForgetReceiptsBefore(today_ - 1);
}

}  // namespace snapgraph
