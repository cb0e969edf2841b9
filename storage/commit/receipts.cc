#include "storage/commit/receipts.h"

#include <array>
#include <utility>

#include "base/reason.h"
#include "base/text.h"
#include "storage/attributes/attribute_codec.h"
#include "storage/kv/bytes.h"
#include "storage/records.pb.h"

namespace snapgraph {
namespace {

// Only a hash is kept, since the batch may name a node that is later erased.
uint64_t Fingerprint(const Batch& batch) {
  std::string bytes;
  for (const Mutation& mutation : batch.mutations) {
    bytes += static_cast<char>(mutation.type);
    AppendText(mutation.node, bytes);
    AppendText(mutation.target, bytes);
    AppendFloat(mutation.weight, bytes);
    if (mutation.has_attributes()) AppendText(EncodeAttributes(*mutation.attributes), bytes);
    if (!mutation.has_stamp()) continue;
    bytes += mutation.time ? 'T' : 'E';  // Neither is a type.
    AppendVarint(Zigzag(mutation.time.value_or(0)), bytes);
    AppendText(mutation.event, bytes);
  }
  return HashKey(bytes);
}

}  // namespace

std::string Receipts::KeyOf(const Batch& batch, uint32_t day) const {
  const GenerationId generation = base_.record.receipt_generation;
  return ReceiptKey(generation, day, KeyDigest::Of(batch.request_id, generation));
}

absl::StatusOr<std::optional<Receipt>> Receipts::Find(const Batch& batch, uint32_t day) const {
  if (batch.request_id.empty()) return std::optional<Receipt>();
  const std::array keys = {KeyOf(batch, day - 1), KeyOf(batch, day)};
  std::optional<std::string> bytes;
  SG_RETURN_IF_ERROR(
      base_.Get(Family::kReceipts, keys, [&](size_t i, std::optional<std::string_view> value) {
        if (const auto added = added_.find(keys[i]); added != added_.end()) value = added->second;
        if (value) bytes = value;
        return absl::OkStatus();
      }));
  if (!bytes) return std::optional<Receipt>();

  records::Receipt earlier;
  if (!ParseRecord(*bytes, earlier)) return Damaged("a receipt does not decode");
  if (earlier.fingerprint() != Fingerprint(batch)) {
    return WithReason(kRequestIdReused,
                      InvalidArgument("request id %s belongs to another batch, applied at revision "
                                      "%d; give each batch its own id",
                                      Quoted(batch.request_id), earlier.revision()));
  }
  return std::optional(Receipt{
      earlier.revision(), earlier.nodes_added(), earlier.nodes_removed(), earlier.nodes_changed(),
      earlier.edges_added(), earlier.edges_removed(), earlier.edges_changed(), /*repeated=*/true});
}

void Receipts::Add(const Batch& batch, uint32_t day, const Receipt& receipt) {
  if (batch.request_id.empty()) return;
  records::Receipt record;
  record.set_fingerprint(Fingerprint(batch));
  record.set_revision(receipt.revision);
  record.set_nodes_added(receipt.nodes_added);
  record.set_nodes_removed(receipt.nodes_removed);
  record.set_nodes_changed(receipt.nodes_changed);
  record.set_edges_added(receipt.edges_added);
  record.set_edges_removed(receipt.edges_removed);
  record.set_edges_changed(receipt.edges_changed);
  added_[KeyOf(batch, day)] = record.SerializeAsString();
}

void Receipts::Finish(ValueChanges& changes) {
  for (auto& [key, bytes] : added_)
    changes.values.push_back({Family::kReceipts, key, std::move(bytes)});
}

}  // namespace snapgraph
