#include "storage/commit/receipts.h"

#include <array>
#include <limits>

#include "base/reason.h"
#include "base/text.h"
#include "storage/kv/bytes.h"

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

struct StoredReceipt {
  uint64_t fingerprint = 0;
  Receipt receipt{.repeated = true};
};

absl::StatusOr<StoredReceipt> DecodeReceipt(std::string_view bytes) {
  ByteReader reader(bytes);
  StoredReceipt stored{reader.Varint()};
  for (const auto field : kStoredFields) stored.receipt.*field = reader.Varint();
  if (!reader.finished()) return Damaged("a receipt does not decode");
  return stored;
}

uint32_t DayOf(std::chrono::system_clock::time_point time) {
  return static_cast<uint32_t>(
      std::chrono::floor<std::chrono::days>(time).time_since_epoch().count());
}

// Ids are stored only as hashes, seeded with the graph's first generation. So a replace hands that
// seed on, under this key, which sorts after every receipt.
std::string ReceiptSeedKey(GenerationId generation) {
  return ReceiptKey(generation, std::numeric_limits<uint32_t>::max(), {});
}

absl::StatusOr<uint64_t> ReadReceiptSeed(const Database::View& view, GenerationId generation) {
  SG_ASSIGN_OR_RETURN(const uint64_t inherited,
                      ReadNumber(view, Family::kReceipts, ReceiptSeedKey(generation)));
  return inherited == 0 ? generation : inherited;
}

}  // namespace

Receipts::Receipts(const Snapshot& base, std::chrono::system_clock::time_point now)
    : base_(base), today_(DayOf(now)) {}

absl::StatusOr<std::optional<Receipt>> Receipts::Find(const Batch& batch) {
  if (batch.request_id.empty()) return std::optional<Receipt>();
  const GenerationId generation = base_.record.generation;
  if (!seed_) {
    SG_ASSIGN_OR_RETURN(seed_, ReadReceiptSeed(*base_.view, generation));
  }
  const KeyDigest id = KeyDigest::Of(batch.request_id, *seed_);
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

  SG_ASSIGN_OR_RETURN(const StoredReceipt earlier, DecodeReceipt(stored));
  if (earlier.fingerprint == Fingerprint(batch)) return std::optional(earlier.receipt);
  return WithReason(kRequestIdReused,
                    InvalidArgument("request id %s belongs to another batch, applied at revision "
                                    "%d; give each batch its own id",
                                    Quoted(batch.request_id), earlier.receipt.revision));
}

void Receipts::Add(const Batch& batch, const Receipt& receipt) {
  if (batch.request_id.empty()) return;
  std::string& bytes = added_[KeyDigest::Of(batch.request_id, *seed_)];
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

ReceiptCopier::ReceiptCopier(Database& database, GenerationId successor,
                             std::chrono::system_clock::time_point now)
    : database_(database), successor_(successor), first_day_(DayOf(now) - 1) {}

absl::Status ReceiptCopier::Scan(const GraphRecord& old, Database::View::EntryVisitor visit) const {
  const KeyRange unexpired{ReceiptKey(old.generation, first_day_, {}),
                           ReceiptSeedKey(old.generation)};
  std::string new_key = ReceiptKey(successor_, 0, {});
  return database_.Latest()->Scan(
      Family::kReceipts, unexpired, [&](std::string_view key, std::string_view value) {
        new_key.resize(sizeof(GenerationId));
        return visit(new_key.append(key.substr(sizeof(GenerationId))), value);
      });
}

absl::Status ReceiptCopier::CopyBulk(const GraphRecord& old, const Cancellation& cancellation) {
  const auto loader = database_.NewLoader(Family::kReceipts);
  SG_RETURN_IF_ERROR(Scan(old, [&](std::string_view key, std::string_view value) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    return loader->Add(key, value);
  }));
  copied_revision_ = old.revision;
  return loader->Finish();
}

absl::Status ReceiptCopier::Finish(const GraphRecord& old, std::vector<Database::Change>& changes) {
  SG_ASSIGN_OR_RETURN(const uint64_t seed, ReadReceiptSeed(*database_.Latest(), old.generation));
  changes.push_back({Family::kReceipts, ReceiptSeedKey(successor_), EncodeNumber(seed)});
  if (old.revision == copied_revision_) return absl::OkStatus();
  return Scan(old, [&](std::string_view key, std::string_view value) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const StoredReceipt stored, DecodeReceipt(value));
    if (stored.receipt.revision > copied_revision_)
      changes.push_back({Family::kReceipts, std::string(key), std::string(value)});
    return absl::OkStatus();
  });
}

}  // namespace snapgraph
