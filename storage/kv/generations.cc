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
  owner_.erasing_.insert(id_);
  owner_.janitor_.Continue([&owner = owner_, id = id_, part = part_] {
    LogFailure(owner.Erase(part, GenerationRange(id, id + 1)));
    const std::lock_guard done(owner.mutex_);
    owner.erasing_.erase(owner.erasing_.find(id));
    owner.erased_.notify_all();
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
  const std::lock_guard creating(create_mutex_);
  return Make(end(), receipts);
}

absl::StatusOr<std::shared_ptr<Generation>> Generations::CreateNumbered(
    GenerationId id, std::shared_ptr<Generation>* receipts) {
  const std::scoped_lock creating(create_mutex_, sweep_mutex_);
  {
    std::unique_lock lock(mutex_);
    erased_.wait(lock, [&] { return !erasing_.contains(id); });
    if (InUse(GenerationPart::kData).contains(id) || InUse(GenerationPart::kReceipts).contains(id))
      return absl::AlreadyExistsError("the generation is in use");
  }
  return Make(id, receipts);
}

GenerationId Generations::end() {
  const std::lock_guard lock(mutex_);
  return next_;
}

// Requires create_mutex_.
absl::StatusOr<std::shared_ptr<Generation>> Generations::Make(
    GenerationId id, std::shared_ptr<Generation>* receipts) {
  constexpr GenerationId kStoredAhead = 64;
  if (id >= stored_next_) {
    const GenerationId stored = std::max(id, end()) + kStoredAhead;
    SG_RETURN_IF_ERROR(database_.Write(std::array<Database::Change, 1>{
        {{Family::kCatalog, std::string(kNextGenerationKey), EncodeNumber(stored)}}}));
    stored_next_ = stored;
  }
  const std::lock_guard lock(mutex_);
  next_ = std::max(next_, id + 1);
  const auto make = [&](GenerationPart part) {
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
  const std::lock_guard sweeping(sweep_mutex_);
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
