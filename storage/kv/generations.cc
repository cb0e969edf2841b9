#include "storage/kv/generations.h"

#include <algorithm>
#include <array>

#include "base/log.h"
#include "storage/kv/bytes.h"

namespace snapgraph {
namespace {

// The next start tries again.
void LogFailure(const absl::Status& status) {
  if (!status.ok()) Log(Severity::kError, "erase_failed", {{"error", status.ToString()}});
}

}  // namespace

Generation::~Generation() {
  if (in_catalog_) return;
  const std::lock_guard lock(owner_.mutex_);
  owner_.InUse(part_).erase(id_);
  owner_.janitor_.Continue([&owner = owner_, id = id_, part = part_] {
    LogFailure(owner.Erase(part, GenerationRange(id, id + 1)));
  });
}

void Generation::ForgetReceiptsBefore(uint32_t day) {
  if (first_receipt_day_.exchange(day) == day) return;
  owner_.janitor_.Continue([&database = owner_.database_, range = ReceiptsBefore(id_, day)] {
    LogFailure(database.Erase(Family::kReceipts, range));
  });
}

std::shared_ptr<Generation> Generations::Adopt(GenerationId id, GenerationPart part) {
  const std::lock_guard lock(mutex_);
  InUse(part).insert(id);
  next_ = std::max(next_, id + 1);
  auto generation = std::make_shared<Generation>(id, part, *this);
  generation->set_in_catalog(true);
  return generation;
}

absl::Status Generations::Start() {
  SG_ASSIGN_OR_RETURN(const uint64_t stored,
                      ReadNumber(*database_.Latest(), Family::kCatalog, kNextGenerationKey));
  next_ = std::max(next_, stored);
  if (!database_.read_only()) LogFailure(EraseUnused().status());
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<Generation>> Generations::Create(
    std::shared_ptr<Generation>* receipts) {
  constexpr GenerationId kStoredAhead = 64;
  const std::lock_guard creating(create_mutex_);
  if (next_ >= stored_next_) {
    SG_RETURN_IF_ERROR(database_.Write(
        std::array<Database::Change, 1>{{{Family::kCatalog, std::string(kNextGenerationKey),
                                          EncodeNumber(next_ + kStoredAhead)}}}));
    stored_next_ = next_ + kStoredAhead;
  }
  const std::lock_guard lock(mutex_);
  const auto make = [this, id = next_++](GenerationPart part) {
    InUse(part).insert(id);
    return std::make_shared<Generation>(id, part, *this);
  };
  if (receipts != nullptr) *receipts = make(GenerationPart::kReceipts);
  return make(GenerationPart::kData);
}

std::vector<KeyRange> Generations::UnusedRanges(GenerationPart part) {
  const std::lock_guard lock(mutex_);
  std::vector<KeyRange> ranges;
  GenerationId first = 0;
  for (const GenerationId end : InUse(part)) {
    if (first < end) ranges.push_back(GenerationRange(first, end));
    first = end + 1;
  }
  if (first < next_) ranges.push_back(GenerationRange(first, next_));
  return ranges;
}

absl::StatusOr<std::vector<KeyRange>> Generations::EraseUnused() {
  std::vector<KeyRange> ranges = UnusedRanges(GenerationPart::kData);
  for (const KeyRange& range : ranges) SG_RETURN_IF_ERROR(Erase(GenerationPart::kData, range));
  for (const KeyRange& range : UnusedRanges(GenerationPart::kReceipts))
    SG_RETURN_IF_ERROR(Erase(GenerationPart::kReceipts, range));
  return ranges;
}

absl::Status Generations::Erase(GenerationPart part, const KeyRange& range) {
  // On a full disk, erasing one family may need the room that a later one frees.
  std::vector<Family> left;
  for (const Family family : kGraphFamilies) {
    if ((family == Family::kReceipts) != (part == GenerationPart::kReceipts)) continue;
    if (!database_.Erase(family, range).ok()) left.push_back(family);
  }
  for (const Family family : left) SG_RETURN_IF_ERROR(database_.Erase(family, range));
  return absl::OkStatus();
}

}  // namespace snapgraph
